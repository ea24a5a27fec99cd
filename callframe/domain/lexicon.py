"""A domain's words: normalisation, concepts and example sentences, from its grammars and names."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from random import Random
from threading import Lock

import pynini

from callframe.domain.files import read_text
from callframe.domain.folder import Folder, is_owners
from callframe.domain.grammar.compiler import compile_concepts
from callframe.domain.grammar.jsgf import GrammarRule, mistyped_tags
from callframe.domain.grammar.library import ANSWERS, EXAMPLES, GrammarLibrary
from callframe.domain.grammar.matcher import Matcher
from callframe.domain.grammar.names import NameIndex
from callframe.domain.grammar.sampling import Sampler
from callframe.domain.spans import Example, Name, Span, Token
from callframe.domain.text.normalise import Normaliser
from callframe.domain.text.tokeniser import BREAK, without_breaks
from callframe.errors import CallframeError
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.progress import note, working


class Lexicon:
    """Compiles the concepts, or loads them from the cache. Thread-safe."""

    def __init__(
        self, folder: Folder, names: Mapping[str, Sequence[Name]], questions: Sequence[str] = ()
    ) -> None:
        self.folder = folder
        self.names = names
        self.questions = questions  # an FAQ's wordings: no grammar has them, but the recogniser needs them
        self._normaliser = Normaliser(folder)
        files = [*folder.grammars(), *sorted(folder.common_spoken.glob("[!.]*.jsgf"))]
        sources = {path: read_text(path) for path in files}
        self.grammar_key = content_key(
            code_key("domain/grammar/*.py", "domain/lexicon.py"),
            self._normaliser.key,
            json.dumps(
                [(path.parent != folder.common_spoken, path.name, text) for path, text in sources.items()]
            ),
            json.dumps(sorted(names)),
        )
        self._library = GrammarLibrary(sources, list(names), self._normaliser)
        self._sampling = Lock()

        def build(target: Path) -> None:
            with working("Compiling the grammars"):
                compile_concepts(self._concepts, files, target)
            for path, text in sources.items():
                for line, tag in mistyped_tags(text) if is_owners(path) else ():
                    note(f"{path}:{line}: the tag {tag} is no action, so its text is the value")

        compiled = cached_folder("lexicon", self.grammar_key, build)
        self._names = NameIndex.normalised(names, self._normaliser)
        self._matcher = Matcher(compiled, files, self._names)
        self._sampler = Sampler(self._names.spellings)
        self.entities = self._matcher.entities
        self.cues = self._matcher.concepts[len(self.entities) :]
        self._entities = frozenset(self.entities)

    @property
    def key(self) -> str:
        """It changes with the grammars and with the names."""
        return content_key(self.grammar_key, self._names.key)

    @cached_property
    def with_stand_ins(self) -> "Lexicon":
        """With invented names for entities. What sees only their classes learns from this, once for any rows.

        Names that are cues stay, since they are seen as words.
        """
        other = copy(self)
        other._names = self._names.with_stand_ins(self._matcher.kinds_in_cues)
        other._matcher = self._matcher.with_names(other._names)
        other._sampler = Sampler(other._names.spellings)
        return other

    def words(self, text: str) -> tuple[str, ...]:
        """Text as the normalised words that grammars are written in."""
        return self._normaliser.words(text)

    def spoken(self, text: str) -> tuple[str, ...]:
        """Text as the words that would be said, with its contractions and fillers."""
        return without_breaks(self._normaliser.spoken(text))

    def spans(self, words: Sequence[str]) -> list[Span]:
        """Longest matches, left to right. They cover every word, except a BREAK that no match crosses."""
        return self._matcher.spans(words)

    def finder_without(self, concepts: Collection[str]) -> Callable[[Sequence[str]], list[Span]]:
        """Like `spans`, as if the grammars lacked these concepts."""
        return self._matcher.without(concepts).spans

    def tokens(self, spans: Sequence[Span]) -> list[Token]:
        """An entity as one `$name`, unless its words are also a cue, and the rest word by word."""
        tokens = []
        for span in spans:
            if span.meanings and self._entities.issuperset(span.meanings):
                tokens.append(Token(f"${next(iter(span.meanings))}", span.start, span.words))
            else:
                placed = enumerate(span.words, span.start)
                tokens += [Token(word, start, (word,)) for start, word in placed if word != BREAK]
        return tokens

    def examples(self, count: int, seed: int = 0) -> list[Example]:
        """Sentences from examples.jsgf, if there is one, with each intent drawn by its share."""
        with self._sampling:
            return self._sampler.examples(self._intents, count, Random(seed))

    def answers(self, count: int) -> dict[str, list[tuple[str, ...]]]:
        """So many sentences from each public rule of answers.jsgf."""
        with self._sampling:
            rules, rng = self._library.public_rules(ANSWERS), Random(0)
            return {
                kind: [self._sampler.words(rule, rng) for _ in range(count)] for kind, rule in rules.items()
            }

    def acceptor(self, concept: str) -> pynini.Fst:
        """A minimal, unweighted, epsilon-free acceptor of the concept's words, with a symbol table."""
        return self._matcher.acceptor(self._known(concept))

    def words_of(self, concepts: Iterable[str]) -> Counter[str]:
        """Each word that these concepts can have, and in how many places."""
        return Counter(
            fst.input_symbols().find(arc.ilabel)
            for fst in map(self.acceptor, concepts)
            for state in fst.states()
            for arc in fst.arcs(state)
        )

    def words_in_names(self, kind: str) -> set[str]:
        return {word for words in self._names.spellings.get(kind, ()) for word in words}

    def sample(self, concept: str, rng: Random) -> tuple[str, ...]:
        """One way to say a concept, by the grammar's weights."""
        with self._sampling:
            return self._sampler.words(self._concepts[self._known(concept)], rng)

    @cached_property
    def _concepts(self) -> dict[str, GrammarRule]:
        return self._library.concepts()

    @cached_property
    def _intents(self) -> list[GrammarRule]:
        return list(self._library.public_rules(EXAMPLES).values())

    def _known(self, concept: str) -> str:
        if concept not in self._matcher.concepts:
            raise CallframeError(f"{concept!r} is no public rule of entities.jsgf or cues.jsgf")
        return concept
