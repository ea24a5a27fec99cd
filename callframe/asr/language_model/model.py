"""What a domain's callers are likely to say, in one speech model's words."""

import math
import random
from collections.abc import Mapping, Sequence
from itertools import groupby

from callframe.asr.language_model.spellings import Spellings
from callframe.asr.language_model.trigram import Trigram, estimate
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Example, ExamplePiece, Words
from callframe.nbest import UNKNOWN_WORD
from callframe.util.progress import note

SENTENCES = 30_000
GENERAL_WORDS = 30_000  # that the unknown word stands for, as a class
CUE_SAMPLES = 100
ANSWER_SAMPLES = 500
ENTITY_SAMPLES = 2_000
UNKNOWN_ENTITY_SHARE = 0.04  # of the places for an entity, those that hold a name the domain lacks
UNKNOWN_SENTENCE_SHARE = 0.01
CUT_SHORT_SHARE = 0.1  # without sentences that stop half way, a last "to" is heard as another word
FLATTENING = 0.6  # a name that a caller brings is far likelier than in general text
MAX_NAMED_WORDS = 12
MAX_REPEATS = 20  # how many examples one real sentence counts for; together they never outweigh the examples
MAX_TRANSCRIPT_WORDS = 60


def class_token(entity: str) -> str:
    return f"${entity}"


def is_concept(lexicon: Lexicon, words: Words) -> bool:
    spans = lexicon.spans(words)
    return len(spans) == 1 and bool(spans[0].meanings)


def as_example(lexicon: Lexicon, text: str) -> Example:
    """A caller's words, with entities as their classes."""
    tokens = lexicon.tokens(lexicon.spans(lexicon.words(text)[:MAX_TRANSCRIPT_WORDS]))
    entities = {class_token(name): name for name in lexicon.entities}
    return Example("", tuple(ExamplePiece(token.words, entities.get(token.text)) for token in tokens))


class LanguageModel:
    def __init__(
        self,
        lexicon: Lexicon,
        vocabulary: AsrVocabulary,
        sounds_like: Mapping[str, Words],
        transcripts: Sequence[str] = (),
    ) -> None:
        self._lexicon = lexicon
        self._rng = random.Random(0)
        self._examples = lexicon.examples(SENTENCES)
        self.vocabulary = vocabulary
        self.acceptors = {name: lexicon.acceptor(name) for name in (*lexicon.entities, *lexicon.cues)}
        self.samples = {
            name: [lexicon.sample(name, self._rng) for _ in range(count)]
            for names, count in ((lexicon.cues, CUE_SAMPLES), (lexicon.entities, ENTITY_SAMPLES))
            for name in names
            if self.acceptors[name].num_states()  # a database may have no names of some kind
        }
        self.entities = [name for name in lexicon.entities if name in self.samples]
        self._cues = [name for name in lexicon.cues if name in self.samples]
        pieces = (piece for example in self._examples for piece in example.pieces if not piece.entity)
        self._plain_words = dict.fromkeys(word for piece in pieces for word in piece.words)
        self._plain_words |= self._words_of(self._cues)
        self._entity_words = self._words_of(self.entities)
        self._domain_words = {*self._plain_words, *self._entity_words}
        said = [example for text in transcripts[-SENTENCES:] if (example := as_example(lexicon, text)).pieces]
        self._examples += said * min(SENTENCES // max(len(said), 1), MAX_REPEATS)
        pieces = (piece for example in said for piece in example.pieces if not piece.entity)
        self._plain_words |= dict.fromkeys(
            word for piece in pieces for word in piece.words if word != UNKNOWN_WORD
        )
        self._answers = lexicon.answers(ANSWER_SAMPLES)
        answer_words = {word: None for said in self._answers.values() for words in said for word in words}
        self.spellings = Spellings(
            self._entity_words | self._plain_words | answer_words, vocabulary, lexicon.words, sounds_like
        )

    def answers(self, kind: str) -> list[str]:
        """Sample answers to one kind of question, of those that the model can write."""
        written = (self.spellings.write(words, self._rng) for words in self._answers.get(kind, ()))
        return [" ".join(words) for words in written if not any(map(self._is_odd, words))]

    def class_trigram(self, max_histories: Mapping[str, int]) -> Trigram:
        """Each entity is one token."""
        classes = set(self.entities)
        sentences = [self._tokens(example, classes) for example in self._examples]
        cut = self._rng.sample(sentences, round(CUT_SHORT_SHARE * len(sentences)))
        sentences += [tokens[: self._rng.randrange(1, len(tokens))] for tokens in cut if len(tokens) > 1]
        strangers = round(UNKNOWN_SENTENCE_SHARE * len(sentences)) or 1
        sentences += [[UNKNOWN_WORD] * (1 + number % 3) for number in range(strangers)]
        phrases = (phrase for name in self._cues for phrase in self.samples[name])
        fragments = [self.spellings.write(phrase, self._rng) for phrase in phrases]
        plain = self._plain_words
        tokens = [word for way in self.spellings if plain.keys() >= set(way.domain) for word in way.model]
        return estimate(sentences, fragments, tokens + sorted(map(class_token, classes)), max_histories)

    def general_words(self, trigram: Trigram, count: int) -> dict[str, float]:
        """What the unknown word stands for: the model's commonest other words, with their probabilities."""
        # Where a model does not tell how common its words are, short ones are the best guess.
        costs = self.vocabulary.costs or {word: float(len(word)) for word in self.vocabulary.ids}
        taken = {*trigram.following[()], *self.spellings.pauses}
        others = sorted((word for word in costs if word not in taken), key=costs.__getitem__)[:count]
        weights = {word: math.exp(-FLATTENING * costs[word]) for word in others}
        total = sum(weights.values())
        return {word: weight / total for word, weight in weights.items()}

    def name_lacking_words(self) -> None:
        """Callers' words are left out, and so are typed codes that the grammars take letter by letter."""
        own = (word for word in self.spellings.lacking if word in self._domain_words)
        if lacking := [word for word in own if not is_concept(self._lexicon, tuple(word))]:
            more = f" and {len(lacking) - MAX_NAMED_WORDS} more" if len(lacking) > MAX_NAMED_WORDS else ""
            note(
                f"The speech model lacks these words: {', '.join(lacking[:MAX_NAMED_WORDS])}{more}. "
                "To have one heard, list it under sounds_like in language.yaml."
            )

    def _is_odd(self, word: str) -> bool:
        """The unknown word, or a letter's plural, such as "b.'s", which is no way to dictate one."""
        return word == UNKNOWN_WORD or ("." in word and word.partition(".")[0] in self.vocabulary.ids)

    def _words_of(self, concepts: list[str]) -> dict[str, None]:
        return {
            fst.input_symbols().find(arc.ilabel): None
            for fst in map(self.acceptors.__getitem__, concepts)
            for state in fst.states()
            for arc in fst.arcs(state)
        }

    def _tokens(self, example: Example, classes: set[str]) -> list[str]:
        tokens: list[str] = []
        for is_entity, pieces in groupby(example.pieces, key=lambda piece: piece.entity is not None):
            if not is_entity:
                tokens += self.spellings.write(sum((piece.words for piece in pieces), ()), self._rng)
                continue
            for piece in pieces:
                if self._rng.random() < UNKNOWN_ENTITY_SHARE:
                    tokens.append(UNKNOWN_WORD)
                elif piece.entity and piece.entity in classes:
                    tokens.append(class_token(piece.entity))
                else:
                    tokens += self.spellings.write(piece.words, self._rng)
        return tokens
