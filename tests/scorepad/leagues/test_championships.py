import random

import pytest

from games.web.refusals import Refused
from scorepad.leagues.matches.editing import set_deleted
from scorepad.leagues.nights import knockout, planning, running, tables
from scorepad.leagues.nights.brackets import largest_cut, seed_tables, through_from_each
from scorepad.leagues.people import members, merges
from tests.support.competitions import Contest, field, names
from tests.support.leagues import client_of


@pytest.mark.parametrize(
    ("cut", "most", "expected"),
    [
        (4, 4, [[1, 2, 3, 4]]),
        (8, 4, [[1, 4, 5, 8], [2, 3, 6, 7]]),
        (7, 4, [[1, 4, 5], [2, 3, 6, 7]]),
        (5, 4, [[1, 2], [3, 4, 5]]),
        (4, 2, [[1, 4], [2, 3]]),
        (3, 2, [[1], [2, 3]]),
    ],
)
def test_seeds_are_kept_apart_and_byes_go_to_the_best(cut, most, expected):
    assert seed_tables(range(1, cut + 1), most) == expected


@pytest.mark.parametrize("most", [2, 3, 4, 5])
def test_every_cut_that_is_allowed_leads_to_one_final_table(most):
    for cut in range(most + 1, largest_cut(most) + 1):
        semis = seed_tables(range(cut), most)
        assert sorted(seed for table in semis for seed in table) == list(range(cut))
        assert all(0 < len(table) <= most for table in semis)
        assert 2 <= len(semis) * through_from_each(len(semis), most) <= most


def test_from_qualifying_to_a_title(club, organiser):
    cup = Contest.championship(club, 8, cut=5).play()
    assert list(cup.scores().values()) == [100, 100, 67, 67, 33, 33, 0, 0]
    cup.play()
    assert cup.tables() == [["P01", "P05"], ["P02", "P03", "P06"]]
    assert cup.state.games[-1].tables[0].is_bye
    assert cup.seat().state.champion is None
    cup.start().finish()
    assert names(step.member for step in cup.state.podium) == ["P01", "P02", "P03"]
    assert len(club.rows()) == 8
    running.end_night(cup.night)
    members.set_retired(club["P01"], True, None)
    assert "Spring Cup" in organiser.get(club["P01"].get_absolute_url()).text
    assert "Spring Cup" not in organiser.get(club["P02"].get_absolute_url()).text


def test_a_bye_scores_half_and_a_late_entry_starts_from_nothing(club):
    cup = Contest.championship(club, 5, games=2, cut=2, table_size=5).seat()
    planning.move(cup.night, [club["P05"].pk], None)
    cup.start().finish().enter("Late")
    assert cup.scores() == {"P01": 100, "P02": 67, "P05": 50, "P03": 33, "P04": 0, "Late": 0}
    assert cup.play().tables()[0] == ["P01", "P02", "P05"]
    cup.play()
    with pytest.raises(Refused, match="Later cannot enter now"):
        cup.enter("Later")


def test_the_cut_waits_for_results(club):
    cup = Contest.championship(club, 4, cut=2).seat().start()
    with pytest.raises(Refused, match="still out"):
        cup.seat()


def test_a_correction_before_the_final_asks_and_holds_up_its_start(club, organiser):
    cup = Contest.championship(club, 4, cut=2).play().seat()
    cup.result(cup.state.tables[0], "P01", "P03", "P02", "P04")
    assert cup.tables() == [["P01", "P02"]]
    with pytest.raises(Refused, match="Decide who plays"):
        cup.start()
    assert "Decide who plays" in organiser.get("/").text
    seen = organiser.get(cup.url()).context["dispute_mark"]
    cup.result(cup.state.tables[0], "P01", "P04", "P02", "P03")
    stale = organiser.post(cup.url("night_act"), {"action": "follow-results", "dispute": seen})
    assert "changed again" in stale.text
    organiser.post(cup.url("night_act"), {"action": "follow-results"})
    assert cup.start().tables() == [["P01", "P04"]]


def test_a_final_that_has_begun_is_reseated_only_once_its_match_is_gone(club):
    cup = Contest.championship(club, 4, cut=2).play().seat().start()
    cup.result(cup.state.tables[0], "P01", "P03", "P02", "P04")
    assert names(cup.state.dispute.coming) == ["P03"]
    with pytest.raises(Refused, match="has begun"):
        knockout.follow_results(cup.night)
    set_deleted(cup.state.tables[-1].entry, True, None)
    knockout.follow_results(cup.night)
    entry = tables.start(cup.night, 2, 1, club.organiser)
    assert [seat.name for seat in entry.match.seats.all()] == ["P01", "P03"]


def test_seats_that_are_kept_are_not_asked_about_again(club):
    cup = Contest.championship(club, 4, cut=2).play().seat().start()
    cup.result(cup.state.tables[0], "P01", "P03", "P02", "P04")
    knockout.keep_seats(cup.night)
    cup.withdraw("P03")
    assert cup.state.dispute is None
    assert cup.finish().tables() == [["P01", "P02"]]


def test_a_withdrawal_lets_in_the_next_in_line_or_leaves_a_walkover(club):
    cup = Contest.championship(club, 4, cut=2).play()
    cup.withdraw("P01")
    assert cup.seat().tables() == [["P02", "P03"]]
    cup.withdraw("P02")
    assert names(cup.state.dispute.coming) == ["P04"]
    knockout.keep_seats(cup.night)
    assert cup.start().state.champion.name == "P03"


def test_someone_who_retired_before_the_cut_has_no_claim_once_it_has_ended(club):
    cup = Contest.championship(club, 3, cut=2).play()
    members.set_retired(club["P01"], True, None)
    running.end_night(cup.play().night)
    assert (cup.state.champion.name, cup.state.dispute) == ("P02", None)


def test_a_shared_first_place_in_the_final_goes_to_the_better_seed(club):
    cup = Contest.championship(club, 3, cut=2).seat().start()
    cup.result(cup.state.tables[0], "P03", "P02", "P01")
    cup.seat().start().result(cup.state.tables[-1], "P02", "P03", totals=(50, 50))
    assert cup.state.champion.name == "P03"


def test_a_tie_at_the_cut_is_named_and_can_be_settled_by_a_swap(club, organiser):
    cup = Contest.championship(club, 8, cut=3).play().seat()
    assert names(cup.state.level_at_cut) == ["P02", "P06"]
    assert "Tied at the cut" in organiser.get(cup.url()).text
    planning.swap(cup.night, [club["P02"].pk, club["P06"].pk])
    assert cup.start().tables() == [["P01", "P05", "P06"]]


def test_a_merged_finalist_keeps_their_seat(club):
    cup = Contest.championship(club, 4, cut=2).play().seat()
    merges.merge(club["P01"], club["North"], None)
    assert cup.start().tables() == [["North", "P02"]]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"cut": 7}, "A cut of 7 is larger than the field of 6"),
        ({"cut": 6, "table_size": 2}, "at most 4 can go through"),
        ({"present": []}, "It takes two"),
    ],
)
def test_an_impossible_championship_is_refused_with_the_cause(club, organiser, changes, cause):
    sent = {"name": "Cup", "kind": "paper", "method": "mix", "table_size": 4, "games": 1, "cut": 4}
    sent["present"] = [member.pk for member in field(club, 6)]
    assert cause in organiser.post(club.url("new_championship"), sent | changes).text
    assert not club.league.nights.exists()


def test_it_runs_beside_a_night_and_may_stay_out_of_the_standings(club):
    cup = Contest.championship(club, 4, counts=False, place_ties="cards_left").play()
    running.open_night(club.league, field(club, 2))
    assert (len(cup.scores()), club.rows()) == (4, {})
    assert cup.state.tables[0].entry.match.rules.place_ties == "cards_left"
    running.rearrange(cup.night, field(club, 4), club.organiser, counts=True)
    assert len(club.rows()) == 4
    assert "P01" in client_of(club.viewer()).get(cup.url("night_tv")).text


def begun(state):
    return {
        table.entry.pk: (table.sitting.number, table.number, set(names(table.players)))
        for table in state.tables
        if table.entry
    }


def check_bracket(state):
    assert [game.sitting.stage for game in state.bracket] in (
        [],
        ["semi"],
        ["final"],
        ["semi", "final"],
    )
    for game in state.games:
        assert len(set(game.members)) == len(game.members)
    for game in state.bracket:
        assert len(game.members) <= state.night.cut
        assert all(len(table.seats) <= state.night.table_size for table in game.tables)
    if state.champion:
        assert state.champion in state.stage("final").members


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 8))]
)
def test_random_results_corrections_and_withdrawals_leave_a_consistent_bracket(club, seed):
    chance = random.Random(seed)
    people, most = chance.randint(6, 9), chance.choice([2, 3, 4])
    cut = chance.randint(most + 1, min(people, largest_cut(most)))
    cup = Contest.championship(club, people, cut=cut, table_size=most)

    def enter_result(table):
        order = sorted(names(table.players))
        totals = [chance.choice([0, 0, 40, 90]) for _name in order[1:]]
        cup.result(table, *chance.sample(order, len(order)), totals=[90, *totals])

    def settle(state):
        if knockout.is_begun(state.dispute) or chance.random() < 0.3:
            knockout.keep_seats(cup.night)
            return
        number = state.dispute.game.number
        knockout.follow_results(cup.night)
        after = cup.state
        game = after.games[number - 1]
        assert set(game.members) == set(after.qualifiers(game))

    for _step in range(80):
        state, luck = cup.state, chance.random()
        if state.champion and not state.dispute:
            break
        before, finished = (
            begun(state),
            [one for one in state.tables if one.is_decided and one.entry],
        )
        if luck < 0.25 and finished:
            enter_result(chance.choice(finished))
        elif luck < 0.35 and len(state.present) > people - 2:
            cup.withdraw(chance.choice(state.present).name)
        elif state.dispute:
            settle(state)
        elif state.open_tables:
            enter_result(chance.choice(state.open_tables))
        elif state.games and not state.games[-1].sitting.started:
            cup.start()
        else:
            game = cup.seat().state.games[-1]
            if game.sitting.stage:
                assert set(game.members) <= set(state.present)
                assert set(game.members) == set(state.qualifiers())
        after = cup.state
        check_bracket(after)
        assert before.items() <= begun(after).items()
    assert cup.state.champion
