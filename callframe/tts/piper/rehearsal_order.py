"""Which phrases teach the splicer most."""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping

from callframe.tts.piper.splicer import PhonemeUnit, Splicer

RUN_UNITS = 8  # what a run of the network costs besides the units that it says


def most_useful_first(
    splicer: Splicer, units: Mapping[str, list[PhonemeUnit]], phrases: Mapping[str, int]
) -> Iterator[str]:
    """Each is the one whose lacking units are the commonest, once those before it have been spliced."""
    counts: Counter[PhonemeUnit] = Counter()
    for phrase, times in phrases.items():
        counts.update(dict.fromkeys(units[phrase], times))

    def worth(phrase: str) -> float:
        lacking = splicer.lacking(units[phrase])
        return sum(counts[unit] for unit in lacking) / (RUN_UNITS + len(lacking))

    # A phrase's worth only falls, so its last one is a bound.
    queue = [(-worth(phrase), phrase) for phrase in phrases]
    heapq.heapify(queue)
    while queue:
        phrase = heapq.heappop(queue)[1]
        if (now := worth(phrase)) and queue and now < -queue[0][0]:
            heapq.heappush(queue, (-now, phrase))
        elif now:
            yield phrase
