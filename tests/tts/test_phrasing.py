import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.tts.phrasing import MAX_PHRASE_CHARS, pause_after, split_passages, split_phrases


@pytest.mark.parametrize(
    "phrases",
    [
        ["It leaves at 5:30 PM.", "Anything else?"],
        ["No.", "It costs $1,214.50 in all."],
        ["It lands at John F. Kennedy."],
        ["Sorry, from where?"],
        ["I found three flights on Monday:", "Delta, nonstop at seven,", "and United at nine, today."],
        ["Quelle ville ?", "À quelle heure ?"],
    ],
)
def test_replies_are_cut_where_a_speaker_pauses(phrases):
    assert split_phrases(" ".join(phrases)) == phrases


def test_a_title_does_not_end_a_sentence():
    assert split_phrases("From St. Louis. To where?") == ["From St Louis.", "To where?"]


def test_a_sentence_has_a_longer_pause_than_a_clause():
    assert pause_after("Hello.") > pause_after("Hello,") > 0


def test_text_cannot_give_the_synthesiser_orders():
    assert split_phrases("say [[h@l]] \x01 50S\x00this") == ["say h@l 50S this"]


@given(st.lists(st.text() | st.sampled_from([". ", ", ", " ", "A", "x" * 450, "word " * 60])).map("".join))
def test_every_letter_is_said_once_in_phrases_of_bounded_length(text):
    phrases = split_phrases(text)
    assert all(0 < len(phrase) <= MAX_PHRASE_CHARS for phrase in phrases)
    assert list(filter(str.isalnum, "".join(phrases))) == list(filter(str.isalnum, text))


@pytest.mark.parametrize(
    ("reply", "passages"),
    [
        ("There are 9 flights from St. Louis. More?", ["There are 9 flights,", "from St. Louis.", "More?"]),
        ("There is one flight on the Boeing 757.", ["There is one flight,", "on the Boeing 757."]),
        ("Il y a neuf vols de Lyon à Nice.", ["Il y a neuf vols,", "de Lyon à Nice."]),
        ("Sorry, I have no flights to Reno.", ["Sorry, I have no flights to Reno."]),
        ("Hello. I have no flights to Reno.", ["Hello.", "I have no flights to Reno."]),
        ("", []),
    ],
)
def test_a_reply_opens_with_a_short_passage(reply, passages):
    found = split_passages(reply)
    assert [passage.text for passage in found] == passages
    assert all(reply[passage.start :].startswith(passage.text.rstrip(",")) for passage in found)
