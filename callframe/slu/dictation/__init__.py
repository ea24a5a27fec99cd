"""Words that no grammar can list, such as a caller's name, said whole or letter by letter."""

from collections.abc import Sequence

from callframe.slu.patterns import ARTICLE, FILLER, Part
from callframe.slu.spans import Span

LETTER = "letter"
INITIAL = "initial"  # the value of a `letter` that stands for the first letter of the next word
MIN_WORDED = 3
MAX_WORDS = 4
MAX_LETTERS = 40


def dictation(spans: Sequence[Span], head: Part, start: int | None) -> tuple[range, str] | None:
    """The positions and text of the dictated words. `start` is where a marker says that they begin."""
    if worded := _spelled_with_words(spans):
        return worded
    spelled = max(_spelled_runs(spans), key=lambda run: len(run[1]), default=None)
    if spelled and 2 <= len(spelled[1]) <= MAX_LETTERS:
        # In "Smith, S M I T H" the word is only a first try at the letters.
        places, letters = spelled
        first = min(
            [places.start]
            + [place for place in range(places.start)[-MAX_WORDS:] if head.concept_in(spans[place])]
        )
        return range(first, places.stop), letters
    fitting = [place for place in range(start or 0, len(spans)) if _fits(spans[place], head)]
    if not fitting:
        return None
    first = last = fitting[0]
    while last + 1 in fitting:
        last += 1
    if start is None:  # asked for, so "April Jones" and "Sam Houston" are all name
        if first and _is_lone_word(spans[first - 1]):
            first -= 1
        if last + 2 == len(spans) and _is_lone_word(spans[-1]):
            last += 1
    words = [word for span in spans[first : last + 1] for word in span.words]
    return (range(first, last + 1), " ".join(words)) if len(words) <= MAX_WORDS else None


def _spelled_with_words(spans: Sequence[Span]) -> tuple[range, str] | None:
    """Where most letters come as in "B as in boy", the words alone count: they are far easier to hear."""
    initials: dict[int, str] = {}
    for place, span in enumerate(spans):
        if span.meanings.get(LETTER) == INITIAL and place + 1 < len(spans):
            initials[place] = spans[place + 1].words[0][0]
        elif len(_letters(span)) == 1 and len(span.words) > 2:
            # The word may itself begin with a lone letter, as "x ray" does.
            initials[place] = span.words[-2] if len(span.words[-2]) == 1 else span.words[-1][0]
    markers = {place for place in initials if spans[place].meanings[LETTER] == INITIAL}
    others = [place for place in range(len(spans)) if place not in initials and place + 1 not in markers]
    bare = sum(len(_letters(spans[place])) for place in others if place - 1 not in markers)
    if not MIN_WORDED <= len(initials) <= MAX_LETTERS or 2 * bare >= len(initials):
        return None
    last = max(initials)
    return range(max(min(initials) - (min(initials) in markers), 0), last + 1 + (last in markers)), "".join(
        initials.values()
    )


def _spelled_runs(spans: Sequence[Span]) -> list[tuple[range, str]]:
    runs: list[tuple[range, str]] = []
    for place, span in enumerate(spans):
        if letters := _letters(span):
            goes_on = bool(runs) and runs[-1][0].stop == place
            if len(letters) > 1 and _is_everyday(span) and not goes_on:
                continue
            places, earlier = runs.pop() if goes_on else (range(place, place), "")
            runs.append((range(places.start, place + 1), earlier + letters))
    return runs


def _letters(span: Span) -> str:
    """Letters in a row may also have matched a code, such as an airport's."""
    if span.meanings.get(LETTER, INITIAL) != INITIAL:
        return str(span.meanings[LETTER]).lower()
    return "".join(span.words) if all(len(word) == 1 for word in span.words) else ""


def _is_everyday(span: Span) -> bool:
    return not span.meanings.keys().isdisjoint({FILLER, ARTICLE, "no"})


def _fits(span: Span, head: Part) -> bool:
    """ "A" and "I" are letters only among other letters."""
    concept = head.concept_in(span)
    return concept is not None and (concept != LETTER or (bool(_letters(span)) and not _is_everyday(span)))


def _is_lone_word(span: Span) -> bool:
    return len(span.words) == 1 and not _is_everyday(span)
