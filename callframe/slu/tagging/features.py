"""What the slot tagger sees of each word: its own form, the concept that holds it, and the concepts around.

The lexicon is asked as each sentence comes, so a name added to the database is known without retraining.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span

DISTANT = "~"  # begins a feature that may bear on a label's role, but not on its kind
EDGE = "^"
LOOK_BACK, LOOK_AHEAD = 12, 6  # in concepts
LOOK_INSIDE = 6  # in words of one concept
STEM_LETTERS = 4
CACHED_PHRASES = 4096


class WordFeatures:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._entities = frozenset(lexicon.entities)
        self._inside = lru_cache(CACHED_PHRASES)(self._phrase_features)

    def __call__(self, words: Sequence[str]) -> Iterator[list[str]]:
        spans = self._lexicon.spans(words)
        names = [EDGE, EDGE, *map(self._name, spans), EDGE, EDGE]
        classes = [(), *(tuple(span.meanings) or span.words for span in spans), ()]
        padded = [EDGE, *words, EDGE]
        for place, span in enumerate(spans):
            name = names[place + 2]
            context = _neighbours(names[place : place + 5])
            context += [f"0 is:{meaning}" for meaning in span.meanings or ("",)]
            context += [f"{side:+} is:{meaning}" for side in (-1, 1) for meaning in classes[place + 1 + side]]
            if name.startswith("$"):
                context += _distant(name, classes, place + 1)
            for position, inside in enumerate(self._inside(span.words, name), span.start):
                before, word, after = padded[position : position + 3]
                yield [*context, *inside, f"before:{before} {word}", f"after:{word} {after}"]

    def _name(self, span: Span) -> str:
        entity = next((meaning for meaning in span.meanings if meaning in self._entities), None)
        return f"${entity}" if entity else " ".join(span.words)

    def _phrase_features(self, words: tuple[str, ...], name: str) -> list[list[str]]:
        rows = []
        for offset, word in enumerate(words):
            first, last = offset == 0, offset == len(words) - 1
            row = [f"word:{word}", f"stem:{word[:STEM_LETTERS]}", f"part:{name} {first:d}{last:d}"]
            if len(words) > 1:
                past = words[max(offset - LOOK_INSIDE, 0) : offset]
                rest = words[offset : offset + LOOK_INSIDE]
                row.append(f"in {name}:{word}")
                row += [f"in {name} after:{other}" for other in past[-1:]]
                row += [f"in {name} before:{other}" for other in rest[1:2]]
                row += [f"in {name} past:{other}" for other in dict.fromkeys(past)]
                # A long match hides shorter ones, such as the second of two names.
                row += [f"alone in {name}:{meaning}" for meaning in self._meanings(rest[:1])]
                row += [f"begins in {name}:{meaning}" for meaning in self._meanings(() if first else rest)]
            rows.append(row)
        return rows

    def _meanings(self, words: Sequence[str]) -> list[str]:
        return [meaning for span in self._lexicon.spans(words)[:1] for meaning in span.meanings]


def _neighbours(names: Sequence[str]) -> list[str]:
    far_left, left, here, right, far_right = names
    return [
        "always",
        f"0:{here}",
        f"-1:{left}",
        f"-2:{far_left}",
        f"+1:{right}",
        f"+2:{far_right}",
        f"-1 0:{left} {here}",
        f"0 +1:{here} {right}",
        f"-2 -1:{far_left} {left}",
        f"+1 +2:{right} {far_right}",
    ]


def _distant(name: str, classes: Sequence[Sequence[str]], place: int) -> list[str]:
    last_seen = {meaning: at for at in range(max(place - LOOK_BACK, 0), place) for meaning in classes[at]}
    later = dict.fromkeys(
        meaning for found in classes[place + 1 : place + 1 + LOOK_AHEAD] for meaning in found
    )
    return [
        *(f"~earlier:{meaning}" for meaning in last_seen),
        *(f"~earlier by {(place - at).bit_length()}:{meaning}" for meaning, at in last_seen.items()),
        *(f"~earlier than {name}:{meaning}" for meaning in last_seen),
        *(f"~later than {name}:{meaning}" for meaning in later),
    ]
