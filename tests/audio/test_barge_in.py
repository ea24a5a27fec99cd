import pytest

from callframe.audio.barge_in import says_something
from callframe.nbest import Hypothesis


def without_fillers(text):
    return tuple(word for word in text.split() if word != "uh")


@pytest.mark.parametrize(
    ("heard", "before", "over_reply", "expected"),
    [
        ("stop", None, True, True),
        (None, None, False, False),
        ("", None, False, False),
        ("uh", None, True, False),
        ("[unk]", None, True, False),
        ("[unk]", None, False, True),
        ("to reno on friday", "to reno", True, True),
        ("to reno uh", "to reno", False, False),
        ("to reno [unk]", "to reno", True, False),
        ("from reno to [unk]", "from reno to", False, True),
        ("", "to reno", False, False),
    ],
)
def test_only_new_words_count(heard, before, over_reply, expected):
    now, earlier = ([] if text is None else [Hypothesis(text)] for text in (heard, before))
    assert says_something(now, earlier, without_fillers, over_reply=over_reply) is expected
