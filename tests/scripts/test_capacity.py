import numpy as np
import pytest
from benchmarks._capacity_crowd import breaks_up
from callers import Packet

WORD, PAUSE = [300, 5000, 9000, 4000, 100], [0] * 20


def played(peaks, late_from=None):
    times = [0.02 * at + (0.2 if late_from and at >= late_from else 0) for at in range(len(peaks))]
    return [Packet(at, at, np.full(160, -peak, np.int16)) for at, peak in zip(times, peaks, strict=True)]


@pytest.mark.parametrize(
    ("packets", "broken"),
    [
        (played(PAUSE * 3 + WORD + PAUSE + WORD + PAUSE * 3), False),
        (played(WORD + PAUSE + WORD, late_from=10), False),
        (played(WORD + WORD, late_from=2), True),
        (played(WORD + PAUSE * 2 + WORD), True),
        (played([*WORD[:3], 0, *WORD[3:]]), True),
    ],
    ids=["whole", "late in a pause", "late in a word", "a hole", "silence in a word"],
)
def test_a_reply_breaks_up_only_where_a_caller_would_hear_it(packets, broken):
    assert breaks_up(packets) == broken
