import pytest

from callframe.call.turn_taking.barge_in import LineActivity, SoundKind, classify_sound
from callframe.nbest import Hypothesis

SILENCE, TELLING, ASKING = LineActivity
NOTHING, WORDS, REACTION = SoundKind


@pytest.mark.parametrize(
    ("heard", "before", "over", "expected"),
    [
        ("stop", None, TELLING, WORDS),
        (None, None, SILENCE, NOTHING),
        ("", None, SILENCE, NOTHING),
        ("uh", None, TELLING, NOTHING),
        ("[unk]", None, TELLING, NOTHING),
        ("[unk]", None, SILENCE, WORDS),
        ("mm hm", None, TELLING, NOTHING),
        ("okay right", None, TELLING, NOTHING),
        ("okay book it", None, TELLING, WORDS),
        ("mm hm", None, ASKING, WORDS),
        ("to reno on friday", "to reno", TELLING, WORDS),
        ("to reno uh", "to reno", SILENCE, NOTHING),
        ("to reno [unk]", "to reno", TELLING, NOTHING),
        ("to reno uh huh", "to reno", TELLING, NOTHING),
        ("to reno stop", "to reno", TELLING, REACTION),
        ("to reno no", "to reno", ASKING, REACTION),
        ("with one stop", "with one", SILENCE, WORDS),
        ("from reno to [unk]", "from reno to", SILENCE, WORDS),
        ("", "to reno", SILENCE, NOTHING),
    ],
)
def test_what_a_sound_means(flights, heard, before, over, expected):
    now, earlier = ([] if text is None else [Hypothesis(text)] for text in (heard, before))
    assert classify_sound(now, earlier, flights.lexicon, over) is expected
