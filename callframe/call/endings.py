"""Where a domain's sentences end, counted in its examples."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from callframe.domain.lexicon import Lexicon
from callframe.util.cache import cached_folder, code_key, content_key

EXAMPLES = 6000
TOKENISED_EXAMPLES = 3000  # which takes longer
MIN_SIGHTINGS = 8  # of words that never end an example, before that is taken to mean anything
MAX_ENDING_SHARE = 0.01
RARE_ENDING_SHARE = 0.25
MAX_ENTITIES = 4
SMOOTHING = 4  # sightings, that the estimate from less of the sentence counts for

_FILE = "endings.json"


class Endings:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        folder = cached_folder("endings", content_key(lexicon.key, code_key("call/endings.py")), self._count)
        counted = _read(folder)
        self._contexts: dict[str, tuple[int, int]] = counted["contexts"]  # how often last, and seen
        self.rare = set(counted["rare"])  # words, and pairs of them, that are mostly followed by something
        self.open = {ending for ending, share in counted["rare"].items() if share <= MAX_ENDING_SHARE}

    def are_open(self, words: Sequence[str]) -> bool:
        last = self._lexicon.tokens(self._lexicon.spans(words))[-1:]
        is_entity = any(token.text != " ".join(token.words) for token in last)
        return not is_entity and not self.open.isdisjoint(_endings(words))

    def probability(self, words: Sequence[str]) -> float:
        """That a sentence which has come this far ends here. A half, if the examples have none like it."""
        estimate = 0.5
        for context in _contexts(self._tokens(words)):
            last, seen = self._contexts.get(context, (0, 0))
            estimate = (last + SMOOTHING * estimate) / (seen + SMOOTHING)
        return estimate

    def _tokens(self, words: Sequence[str]) -> list[str]:
        return [token.text for token in self._lexicon.tokens(self._lexicon.spans(words))]

    def _count(self, folder: Path) -> None:
        has_examples = self._lexicon.folder.spoken_files("examples.jsgf")
        sentences = [one.text.split() for one in self._lexicon.examples(EXAMPLES)] if has_examples else []
        rare = {
            ending: last / seen
            for ending, (last, seen) in _tally(sentences, _endings).items()
            if seen >= MIN_SIGHTINGS and last <= RARE_ENDING_SHARE * seen
        }
        contexts = _tally([self._tokens(words) for words in sentences[:TOKENISED_EXAMPLES]], _contexts)
        (folder / _FILE).write_text(json.dumps({"rare": rare, "contexts": contexts}), encoding="utf-8")


@lru_cache(maxsize=4)
def _read(folder: Path) -> Any:
    """Once, and not for each call."""
    return json.loads((folder / _FILE).read_text(encoding="utf-8"))


def _tally(
    sentences: list[list[str]], keys: Callable[[Sequence[str]], Iterable[str]]
) -> dict[str, tuple[int, int]]:
    seen, last = Counter[str](), Counter[str]()
    for words in sentences:
        seen.update(key for end in range(len(words)) for key in keys(words[: end + 1]))
        last.update(keys(words))
    return {key: (last[key], count) for key, count in seen.items()}


def _endings(words: Sequence[str]) -> set[str]:
    return {" ".join(words[-1:]), " ".join(words[-2:])}


def _contexts(tokens: Sequence[str]) -> list[str]:
    """Each tells more than the last. A sentence that has named much has less left to say."""
    entities = min(MAX_ENTITIES, sum(token.startswith("$") for token in tokens))
    last = " ".join(tokens[-1:])
    return [last, f"{entities}: {last}", f"{entities}:: {' '.join(tokens[-2:])}"]
