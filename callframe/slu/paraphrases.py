"""Wordings that labels have taught, each read as words that the grammars know."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span, Words
from callframe.nbest import UNKNOWN_WORD
from callframe.slu.semantics.patterns import is_padding
from callframe.util.model_files import save_model, saved_model

STEM = "paraphrases"
ENTITY = "$"  # begins a part that any name of that entity fits


@dataclass(frozen=True)
class Paraphrase:
    said: Words  # a part for each span: its words, or an entity
    means: tuple[str | int, ...] | None  # words, and places in `said`; None is nothing that the line serves
    alone: bool = False  # only as all of a turn, courtesies apart

    @property
    def words(self) -> Words:
        return tuple(word for part in self.said if not part.startswith(ENTITY) for word in part.split())

    def fits(self, spans: Sequence[Span], start: int) -> bool:
        end = start + len(self.said)
        if end > len(spans) or not all(map(_fits, self.said, spans[start:end])):
            return False
        return not self.alone or all(map(is_padding, (*spans[:start], *spans[end:])))


def _fits(part: str, span: Span) -> bool:
    if part.startswith(ENTITY):
        return part.removeprefix(ENTITY) in span.meanings
    return part == " ".join(span.words)


class Paraphrases:
    def __init__(self, lexicon: Lexicon, known: Sequence[Paraphrase] = ()) -> None:
        self._lexicon, self.known = lexicon, list(known)
        self._by_word: dict[str, list[tuple[frozenset[str], Paraphrase]]] = defaultdict(list)
        for item in known:
            self._by_word[max(item.words, key=len)].append((frozenset(item.words), item))

    def read(self, words: Words) -> Words:
        """The longest that fits at each place, left to right. What one gives is not read again."""
        present = set(words)
        filed = (entry for word in dict.fromkeys(words) for entry in self._by_word.get(word, ()))
        possible = sorted((item for own, item in filed if own <= present), key=lambda item: -len(item.said))
        if not possible:
            return words
        spans, result, copied = self._lexicon.spans(words), list[str](), 0
        for start, span in enumerate(spans):
            fitting = (item for item in possible if span.start >= copied and item.fits(spans, start))
            if found := next(fitting, None):
                if found.means is None:
                    return (UNKNOWN_WORD,)
                result += words[copied : span.start]
                for part in found.means:
                    result += spans[start + part].words if isinstance(part, int) else [part]
                copied = spans[start + len(found.said) - 1].end
        return (*result, *words[copied:])

    def save(self, folder: Path) -> None:
        save_model(folder / STEM, {STEM: [asdict(item) for item in self.known]}, {})

    @classmethod
    def load(cls, folder: Path, lexicon: Lexicon) -> "Paraphrases":
        with saved_model(folder / STEM) as (record, _):
            known = [
                Paraphrase(tuple(item["said"]), item["means"] and tuple(item["means"]), item["alone"])
                for item in record[STEM]
            ]
            return cls(lexicon, known)
