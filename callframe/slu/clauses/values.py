"""Shows the classifiers each value as one token of its kind, and all editing terms as one token."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from pydantic import BaseModel

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span, Token
from callframe.slu.clauses.disfluencies import Disfluencies, word_set
from callframe.slu.clauses.labels import CUE_SIGN, TERM, texts

SAMPLES_PER_CUE = 150


class ValueTokens(BaseModel, frozen=True):
    kinds: dict[str, str]  # classes that can correct each other all go by one name
    phrases: dict[str, str]  # what comes as plain words: tagged cues, entities that are also cues, and terms

    @classmethod
    def learn(cls, lexicon: Lexicon, spans: Iterable[Span], language: Disfluencies) -> "ValueTokens":
        """`spans` are those of the domain's examples."""
        kinds = {f"${name}": f"${group[0]}" for group in language.same_kind for name in group[1:]}
        names = {entity: kinds.get(f"${entity}", f"${entity}") for entity in lexicon.entities}
        random = Random(0)
        candidates: set[tuple[str, ...]] = set()
        for cue in _tagged_cues(spans, lexicon):
            names[cue] = CUE_SIGN + cue
            candidates.update(lexicon.sample(cue, random) for _ in range(SAMPLES_PER_CUE))
        candidates.update([(word,) for words in candidates for word in words])
        reserved = word_set([*language.openings, *language.editing_terms, *language.doubtful_terms])
        phrases = {}
        for words in sorted(words for words in candidates if not reserved.issuperset(words)):
            first, *rest = lexicon.spans(words)
            kind = next((names[name] for name in first.meanings if name in names), None)
            if rest or kind is None:
                continue
            # Of entities, digits and letters count, but not a marker that happens to spell a code.
            is_only_value = len(words) == 1 and all(name in names for name in first.meanings)
            if kind.startswith(CUE_SIGN) or is_only_value or " ".join(words) in language.meant_twice:
                phrases[" ".join(words)] = kind
        phrases |= dict.fromkeys([*language.editing_terms, *language.doubtful_terms], TERM)
        phrases |= {phrase: phrase for phrase in language.set_phrases}
        return cls(kinds=kinds, phrases=phrases)

    @cached_property
    def _longest_from(self) -> dict[str, int]:
        return {words[0]: len(words) for words in sorted(map(str.split, self.phrases), key=len)}

    def grouped(self, tokens: Sequence[Token]) -> list[Token]:
        """Phrases of one kind in a row become one token, as the digits of a number must."""
        grouped: list[Token] = []
        longest_from = self._longest_from
        at, last_kind = 0, None
        while at < len(tokens):
            token, kind, length = tokens[at], None, 1
            for length in range(min(longest_from.get(token.text, 0), len(tokens) - at), 0, -1):
                if kind := self.phrases.get(" ".join(texts(tokens[at : at + length]))):
                    break
            if kind:
                words = texts(tokens[at : at + length])
                if kind == last_kind:
                    token = grouped.pop()
                    words = token.words + words
                token = Token(kind, token.start, words)
            elif token.text in self.kinds:
                token = Token(self.kinds[token.text], token.start, token.words)
            grouped.append(token)
            at, last_kind = at + length, kind
        return grouped


def _tagged_cues(spans: Iterable[Span], lexicon: Lexicon) -> list[str]:
    """The cues that have tags. An untagged match has its own words as value."""
    tagged = {name for s in spans for name, value in s.meanings.items() if value != " ".join(s.words)}
    return [cue for cue in lexicon.cues if cue in tagged]
