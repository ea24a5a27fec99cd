"""From Whisper's text to a line's words. No audio is needed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callframe.asr.language_model.transcripts import NO_TRANSCRIPTS
from callframe.asr.whisper.domain_words import load_domain_words
from callframe.asr.whisper.listener import WhisperListener
from callframe.asr.whisper.matching import SoundMatcher
from callframe.asr.whisper.model import Transcript
from callframe.asr.whisper.sound_search import Found, SoundSearch
from callframe.expectation import Expectation

ASKING = "show me the first boat from"


@pytest.fixture(scope="module")
def read(ferries):
    listener = WhisperListener(ferries)
    return lambda text, expected=None: listener.hypotheses([Transcript(text, -1, 9, 0, True)], expected)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Bossten to Miami.", "boston to miami"),
        ("San Dieggo to Denvur", "san diego to denver"),
        ("Seattle to Myammy", "seattle to miami"),
        ("Boston to Quicks Haven", "boston to quixhaven"),
        ("Zorbvill to Boston", "zorbville to boston"),
    ],
)
def test_a_spelling_is_read_as_the_name_that_it_sounds_like(read, written, meant):
    assert read(f"{ASKING} {written}")[0].text == f"{ASKING} {meant}"


@pytest.mark.parametrize("town", ["Danvers", "Denton", "Austin", "Bolton", "Settle", "Chicago", "Santiago"])
def test_another_town_is_never_made_a_known_one(read, town):
    heard = read(f"{ASKING} Miami to {town}.")
    assert all(one.text.endswith(f" {town.lower()}") for one in heard)


def test_what_was_written_stays_on_the_list_and_more_so_the_further_the_match(read):
    near, far = (read(f"{ASKING} Miami to {name}") for name in ("Bossten", "Bozdun"))
    assert [one.text.split()[-1] for one in (*near, *far)] == ["boston", "bossten", "boston", "bozdun"]
    assert near[1].posterior < far[1].posterior < 0.5


def test_spelled_letters_are_not_made_into_a_name(read):
    assert [one.text for one in read(f"{ASKING} Miami to C-A-T-L")] == [f"{ASKING} miami to c a t l"]


def test_talk_and_a_callers_own_words_are_left_alone(read):
    assert read("My daughter is getting married.")[0].text == "my daughter is getting married"
    assert [one.text for one in read("Ann Bossten", Expectation("name"))] == ["ann bossten"]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("A 12oz latte, for $5.", "a twelve ounce latte for five dollars"),
        ("Between 4.30 and 7:30 p.m.", "between four thirty and seven thirty p m"),
        ("It's 4.25 miles, or $4.30", "it's four point two five miles or four dollars and thirty cents"),
        ("B-A-K-E-R!", "b a k e r"),
        ("7-6-2-0", "seven six two zero"),
        ("5-7pm", "five to seven p m"),
        ("412-422-9828", "four one two four two two nine eight two eight"),
    ],
)
def test_writing_becomes_what_was_said(read, written, spoken):
    assert read(written, Expectation("text"))[0].text == spoken


def test_french_is_matched_by_french_sounds_across_words(make_lexicon):
    examples = "public <crossing> = un bateau de <entities.port> (à | par) <entities.port> [demain];"
    lexicon = make_lexicon("fr", examples=examples, cues="public <deck> = pont;")
    matcher = SoundMatcher(lexicon, load_domain_words(lexicon, NO_TRANSCRIPTS))
    for written, meant in (("à donvé", "a denver"), ("pardonvé de main", "par denver demain")):
        assert " ".join(matcher.readings(f"Un bateau de Miami {written}")[-1].words).endswith(
            f"miami {meant}"
        )


def test_the_prompt_has_each_name_once(ferries):
    names = load_domain_words(ferries, NO_TRANSCRIPTS).prompt.rstrip(".").split(", ")
    assert sorted(names) == sorted(name.spoken for name in ferries.names["port"])


def test_a_word_is_found_where_it_stands():
    found = set(SoundSearch({"boat": ["bot"], "fish": ["fiʃ"]}).find("kapotli"))
    assert min(found, key=lambda one: one.cost) == Found("boat", 2, 5, 0.5)
    assert {one.word for one in found} == {"boat"}


@settings(max_examples=15)
@given(
    st.text(max_size=60)
    | st.lists(st.sampled_from(["to", "Bossten", "uh", "[[x]]", "7"]), max_size=9).map(" ".join)
)
def test_any_text_gives_a_distribution_or_nothing(read, text):
    assert sum(one.posterior for one in read(text)) in (0, pytest.approx(1))


def test_a_long_text_loses_no_words(read):
    assert read("from Bossten to Miami " * 12)[0].text.split().count("miami") == 12
