import datetime

import pytest
from django.utils import translation

from games.engine.rules import ALLOWED, PRESETS
from games.web.rules_form import PRESET_WORDING, RULE_WORDING, RulesForm
from games.web.text import day, digits, name_key, tidy


def test_numbers_and_dates_follow_the_language():
    nowruz = datetime.date(2026, 3, 21)
    assert (digits(155.0), digits(0), digits(None), day(nowruz)) == ("155", "0", "", "21 Mar 2026")
    with translation.override("fa"):
        assert (digits(12.5), day(nowruz)) == ("۱۲٫۵", "۱ فروردین ۱۴۰۵")


@pytest.mark.parametrize(
    ("one", "other"), [("North  Star", " north star"), ("علي‌رضا", "علی رضا"), ("كيان ۲", "کیان 2")]
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


def test_tidy_drops_what_is_invisible_but_keeps_persian_joiners():
    assert tidy(" a\x00\u202e\n b ") == "a b"
    assert tidy("علی\u200cرضا") == "علی\u200cرضا"


def test_the_rules_form_has_words_for_every_rule_and_preset():
    assert (set(RULE_WORDING), list(PRESET_WORDING)) == (set(ALLOWED), list(PRESETS))
    for name, allowed in ALLOWED.items():
        assert isinstance(allowed, range) or set(RULE_WORDING[name].choices) == set(allowed)


def test_a_preset_ignores_the_single_rules_that_it_hides():
    form = RulesForm({"preset": "scarne", "target": "many"})
    assert form.is_valid()
    assert form.rules == PRESETS["scarne"]
