"""Words that no grammar can list, such as a caller's name, said whole or letter by letter."""

from collections.abc import Sequence

from callframe.slu.patterns import ARTICLE, FILLER, Part
from callframe.slu.spans import Span

LETTER = "letter"
MAX_WORDS = 4
MAX_LETTERS = 40


def dictation(spans: Sequence[Span], head: Part, start: int | None) -> tuple[range, str] | None:
    """The positions and text of the dictated words. `start` is where a marker says that they begin."""
    spelled = max(_spelled_runs(spans), key=lambda run: len(run[1]), default=None)
    if spelled and 2 <= len(spelled[1]) <= MAX_LETTERS:
        # In "Smith, S M I T H" the word is only a first try at the letters.
        places, letters = spelled
        first = min(
            [places.start]
            + [place for place in range(places.start)[-MAX_WORDS:] if head.concept_in(spans[place])]
        )
        return range(first, places.stop), letters
    fitting = [place for place, span in enumerate(spans) if head.concept_in(span) and place >= (start or 0)]
    if not fitting:
        return None
    first = last = fitting[0]
    if start is None:  # asked for, so "April Jones" is all name
        first = next(place for place in range(first + 1) if place == first or not _is_everyday(spans[place]))
    while last + 1 < len(spans) and (
        last + 1 in fitting or (start is None and not _is_everyday(spans[last + 1]))
    ):
        last += 1
    while last > first and _is_everyday(spans[last]):  # the "I" that begins the next sentence
        last -= 1
    words = [word for span in spans[first : last + 1] for word in span.words]
    return (range(first, last + 1), " ".join(words)) if len(words) <= MAX_WORDS else None


def _spelled_runs(spans: Sequence[Span]) -> list[tuple[range, str]]:
    runs: list[tuple[range, str]] = []
    for place, span in enumerate(spans):
        if letters := _letters(span):
            places, earlier = runs.pop() if runs and runs[-1][0].stop == place else (range(place, place), "")
            runs.append((range(places.start, place + 1), earlier + letters))
    return runs


def _letters(span: Span) -> str:
    """Letters in a row may also have matched a code, such as an airport's."""
    if LETTER in span.meanings:
        return str(span.meanings[LETTER]).lower()
    return "".join(span.words) if all(len(word) == 1 for word in span.words) else ""


def _is_everyday(span: Span) -> bool:
    return not span.meanings.keys().isdisjoint({FILLER, ARTICLE, "no"})
