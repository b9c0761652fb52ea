import pytest

from games.accounts.links import link_for
from games.permissions import JOIN_ROLE
from games.web.refusals import Refused
from scorepad.leagues.nights import boards, planning, running
from scorepad.leagues.people import members
from tests.support.leagues import client_of

SEVEN = ("North", "East", "South", "West", "Centre", "Zenith", "Nadir")
CHOICES = {"kind": "paper", "method": "mix", "table_size": 4}


class Evening:
    def __init__(self, club, browser, names=SEVEN, **choices):
        self.club, self.browser = club, browser
        browser.post(club.url("new_night"), self.form(names, **choices))
        self.night = club.league.nights.get()

    def form(self, names, **more):
        return {"present": [self.club[name].pk for name in names], **CHOICES, **more}

    def act(self, action, *names):
        people = [self.club[name].pk for name in names]
        return self.browser.post(
            self.club.url("night_act", self.night.pk), {"action": action, "people": people}
        )

    def attend(self, names, **more):
        return self.browser.post(
            self.club.url("attendance", self.night.pk), self.form(names, **more)
        )

    @property
    def tables(self):
        return [
            [member.name for member in table.members] for table in boards.preview(self.night).tables
        ]


def test_nothing_opens_until_the_preview_is_started_and_then_only_once(club, organiser):
    evening = Evening(club, organiser)
    tables = evening.tables
    assert list(map(len, tables)) == [4, 3]
    assert not club.league.entries.exists()
    evening.act("start")
    assert "started already" in evening.act("start").text
    entries = club.league.entries.order_by("table_number")
    assert [[seat.name for seat in entry.match.seats.all()] for entry in entries] == tables


def test_online_tables_have_codes_for_members_but_not_for_viewers(club, organiser):
    evening = Evening(club, organiser, kind="online")
    evening.act("start")
    url = evening.night.get_absolute_url()
    page = client_of(club.user_for("North")).get(url)
    (game,) = boards.games(evening.night, with_links=True)
    paths = [link_for(entry.match, JOIN_ROLE).path for entry, _path in game.tables]
    assert [table.path for table in page.context["state"].tables] == paths
    assert [path for _entry, path in game.tables] == paths
    assert page.text.count("QR code") == 2
    assert "QR code" not in client_of(club.viewer()).get(url).text


def test_a_member_is_told_which_table_is_theirs(club, organiser):
    evening = Evening(club, organiser)
    member, url = client_of(club.user_for(evening.tables[1][0])), evening.night.get_absolute_url()
    evening.act("start")
    assert "You are at table 2." in member.get(url).text
    assert "You are at table" not in client_of(club.viewer()).get(url).text


def test_seating_by_standing(club, organiser):
    club.result(West=4, Centre=3, North=2, East=1)
    evening = Evening(
        club, organiser, ("North", "East", "South", "West", "Centre", "Zenith"), method="standing"
    )
    assert evening.tables == [["West", "Centre", "North"], ["East", "South", "Zenith"]]


def test_the_first_game_avoids_the_opponents_of_earlier_days(club, organiser):
    club.result(North=1, East=0)
    club.result(North=1, South=0)
    evening = Evening(club, organiser, SEVEN[:4], table_size=2)
    assert sorted(map(sorted, evening.tables)) == [["East", "South"], ["North", "West"]]


def test_any_seating_can_be_changed_by_hand(club, organiser):
    evening = Evening(club, organiser)
    (a, b, c, d), (e, f, g) = evening.tables
    evening.act("swap", a, e)
    evening.act("move-2", b)
    evening.act("sit-out", g)
    assert evening.tables == [[e, c, d], [a, f, b]]
    evening.act("move-3", g)
    assert "table 3 has 1" in evening.act("start").text
    assert not club.league.entries.exists()
    assert "exactly two" in evening.act("swap", a).text


def test_someone_who_cannot_move_stays_at_their_table(club, organiser):
    evening = Evening(club, organiser)
    seated = evening.tables[1][0]
    evening.act("pin", seated)
    for _game in range(4):
        evening.act("start")
        evening.act("propose")
        assert seated in evening.tables[1]
    evening.act("pin", seated)
    assert club[seated].pinned_table is None


def test_late_arrivals_and_early_leavers_change_the_next_game_only(club, organiser):
    evening = Evening(club, organiser)
    evening.act("start")
    evening.act("propose")
    first, second = evening.tables
    evening.attend(SEVEN, newcomers="Latecomer")
    assert evening.tables == [first, [*second, "Latecomer"]]
    evening.attend(second)
    assert list(map(sorted, evening.tables)) == [sorted(second)]
    assert [entry.match.seats.count() for entry in club.league.entries.all()] == [4, 3]


def test_a_retired_member_is_off_the_list_and_out_of_the_preview(club, organiser):
    evening = Evening(club, organiser)
    members.set_retired(club["Nadir"], True, club.organiser)
    assert "Nadir" not in organiser.get(club.url("attendance", evening.night.pk)).text
    assert sum(map(len, evening.tables)) == 6


def test_a_night_takes_from_2_to_60_people(club):
    people = [club[f"Player {number}"] for number in range(61)]
    with pytest.raises(Refused, match="takes two"):
        running.open_night(club.league, people[:1])
    with pytest.raises(Refused, match="at most 60 people, and 61"):
        running.open_night(club.league, people)
    night = running.open_night(club.league, people[:60])
    planning.propose(night)
    running.start_game(night, club.organiser)
    assert club.league.entries.count() == 15


def test_one_night_at_a_time_and_an_ended_one_keeps_its_results(club, organiser):
    evening = Evening(club, organiser, SEVEN[:2])
    assert "already under way" in organiser.post(club.url("new_night"), evening.form(SEVEN)).text
    evening.act("start")
    evening.act("end")
    assert "has ended" in evening.act("propose").text
    club.score(club.league.entries.get().match, 0, 150)
    assert len(club.rows()) == 2
    assert evening.night.get_absolute_url() in organiser.get(club.url("nights")).text


def test_hand_seating_stays_when_arrivals_are_saved(club, organiser):
    evening = Evening(club, organiser)
    (a, b, c, d), (e, f, g) = evening.tables
    evening.act("move-1", e)
    evening.act("sit-out", a)
    evening.attend(SEVEN)
    assert evening.tables == [[b, c, d, e], [f, g]]
    evening.attend([name for name in SEVEN if name != b], newcomers="Latecomer")
    assert evening.tables == [[c, d, e], [f, g, "Latecomer"]]
    reseated = evening.attend(SEVEN, table_size=3)
    assert "replaced your own seating" in organiser.get(reseated.url).text


def test_an_old_button_to_seat_the_next_game_leaves_another_organisers_seating(club, organiser):
    evening = Evening(club, organiser)
    evening.act("start")
    assert 'value="seat"' in organiser.get(evening.night.get_absolute_url()).text
    evening.act("seat")
    evening.act("sit-out", "North")
    by_hand = evening.tables
    evening.act("seat")
    assert evening.tables == by_hand


def test_after_the_last_planned_game_the_podium_is_the_next_step(club, organiser):
    evening = Evening(club, organiser, SEVEN[:2], games=1)
    url, offer = evening.night.get_absolute_url(), 'primary" name="action" value="end"'
    evening.act("start")
    assert offer not in organiser.get(url).text
    club.score(club.league.entries.get().match, 0, 150)
    page = organiser.get(url).text
    assert page.count(offer) == page.count('value="end"') == 1


def test_a_double_tap_starts_one_game_of_those_that_are_planned(club, organiser):
    evening = Evening(club, organiser, SEVEN[:4], table_size=2, games=3)
    tables = [table for game in evening.night.sittings.all() for table in game.tables]
    assert len(set(map(frozenset, tables))) == 6
    for _tap in range(2):
        sent = {"action": "start", "game": 1}
        assert organiser.post(club.url("night_act", evening.night.pk), sent).status_code == 302
    assert club.league.entries.count() == 2


def test_seating_by_standing_twice_changes_the_tables_and_names_those_still_out(club, organiser):
    club.result(North=5, East=4, South=3, West=2, Centre=1)
    evening = Evening(club, organiser, SEVEN[:6], method="standing")
    evening.act("start")
    evening.act("propose")
    assert evening.tables == [["North", "East", "West"], ["South", "Centre", "Zenith"]]
    club.score(club.league.entries.get(table_number=1).match, 0, 90, 90)
    page = organiser.get(evening.night.get_absolute_url()).text
    warning = page.partition('id="results-out"')[2].partition("</p>")[0]
    assert "Table 2" in warning
    assert "Table 1" not in warning


def test_a_night_has_its_own_standings_and_ends_on_a_podium(club, organiser):
    club.result(Nadir=99, North=0)
    evening = Evening(club, organiser, SEVEN[:4], place_ties="cards_left")
    (order,) = evening.tables
    evening.act("start")
    club.score(club.league.entries.get(table_number=1).match, 0, 50, 60, 70)
    url = evening.night.get_absolute_url()
    assert 'id="podium"' not in organiser.get(url).text
    page = organiser.get(evening.act("end").url)
    assert [line.score for line in page.context["state"].standings] == [100, 67, 33, 0]
    assert [step.member.name for step in page.context["state"].podium] == order[:3]
    assert 'id="podium"' in organiser.get(club.url("night_tv", evening.night.pk)).text
