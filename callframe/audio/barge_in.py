"""Decides, once a sound has been decoded, whether the caller said anything by it."""

from collections.abc import Callable, Sequence

from callframe.nbest import UNKNOWN_WORD, Hypothesis


def says_something(
    hypotheses: Sequence[Hypothesis],
    before: Sequence[Hypothesis],
    normalise: Callable[[str], tuple[str, ...]],
    *,
    over_reply: bool,
) -> bool:
    """`before` is what the earlier parts of the same turn were heard as. `normalise` drops fillers.

    A cough often decodes as an unknown word, so that alone is not worth losing a reply for.
    """
    heard, earlier = _best_words(hypotheses), _best_words(before)
    if _known(heard, normalise) not in ((), _known(earlier, normalise)):
        return True
    return heard.count(UNKNOWN_WORD) > earlier.count(UNKNOWN_WORD) and not over_reply


def _best_words(hypotheses: Sequence[Hypothesis]) -> list[str]:
    return hypotheses[0].text.split() if hypotheses else []


def _known(words: list[str], normalise: Callable[[str], tuple[str, ...]]) -> tuple[str, ...]:
    return normalise(" ".join(word for word in words if word != UNKNOWN_WORD))
