"""Builds clausifiers: from labelled speech alone, or for a domain from its own examples."""

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

from callframe.cache import cached_folder, code_key, content_key
from callframe.errors import CallframeError
from callframe.slu.clauses.cascade import Effort
from callframe.slu.clauses.caution import Caution
from callframe.slu.clauses.clausifier import Clausifier
from callframe.slu.clauses.disfluencies import FILE_NAME, Disfluencies, read_disfluencies
from callframe.slu.clauses.generator import Generator
from callframe.slu.clauses.labels import Labelled, by_kind, texts
from callframe.slu.clauses.markup import read_markup
from callframe.slu.lexicon import Lexicon
from callframe.slu.spans import Token

EXAMPLE_COUNT = 2500
GENERATED_COUNT = 14_000
LABELLED_SHARE = 0.25  # a user's few sentences are repeated up to this share of the generated ones
MAX_REPEATS = 20

# Small enough to train in seconds and to run on every hypothesis.
DOMAIN_EFFORT = Effort(
    dimensions=16,
    hidden={"boundaries": (32,), "fillers": (64,), "repairs": (96, 32), "conjunctions": (16,)},
    passes={"boundaries": 1.5, "fillers": 2, "repairs": 4, "conjunctions": 0.7},
    batch=256,
    learning_rate=0.004,
)


def train_clausifier(
    labelled: Sequence[Labelled], effort: Effort = DOMAIN_EFFORT, language: Disfluencies | None = None
) -> Clausifier:
    """With a language's word lists, the clausifier takes back edits that it can show no reason for."""
    from callframe.slu.clauses.training import train_cascade  # scikit-learn is slow to import

    return Clausifier(
        train_cascade(labelled, effort), Caution.learn(labelled, language) if language else None
    )


def domain_clausifier(lexicon: Lexicon, markups: Sequence[str] = ()) -> Clausifier:
    """Trained on disfluencies generated from the domain's examples, and on any labelled speech."""

    language = read_disfluencies(lexicon.folder, lexicon.entities)
    kinds = language.kinds

    def tokens_of(words: Sequence[str]) -> list[Token]:
        return by_kind(lexicon.tokens(lexicon.spans(words)), kinds)

    def tokenise(text: str) -> list[Token]:
        return tokens_of(lexicon.words(text))

    by_word = [read_markup(markup, lexicon.words) for markup in markups]
    labelled = [_regrouped(speech, tokens_of(texts(speech.tokens))) for speech in by_word]
    sentences = [tokens for example in lexicon.examples(EXAMPLE_COUNT) if (tokens := tokenise(example.text))]
    if not sentences:
        raise CallframeError(f"{lexicon.folder.spoken} has no example sentences to train the clausifier on")
    generator = Generator(sentences, language, tokenise, seed=0)
    generated = [generator.speech() for _ in range(GENERATED_COUNT)]
    repeats = min(max(int(LABELLED_SHARE * GENERATED_COUNT / max(len(labelled), 1)), 1), MAX_REPEATS)
    return train_clausifier(generated + labelled * repeats, DOMAIN_EFFORT, language)


def shipped_clausifier(lexicon: Lexicon) -> Clausifier:
    """The domain's clausifier with no labelled speech, from the cache after the first time."""

    def build(folder: Path) -> None:
        domain_clausifier(lexicon).save(folder)

    key = content_key(lexicon.key, code_key("slu/clauses/*.py"), *lexicon.folder.spoken_files(FILE_NAME))
    return Clausifier.load(cached_folder("clausifier", key, build))


def _regrouped(speech: Labelled, tokens: Sequence[Token]) -> Labelled:
    """Moves labels from words to tokens. An entity takes the role of its last word."""
    starts = [token.start for token in tokens]
    sentence_ends, turn_ends = (
        frozenset(bisect_right(starts, end) - 1 for end in ends) - {-1}
        for ends in (speech.sentence_ends, speech.turn_ends)
    )
    roles = [speech.roles[token.start + len(token.words) - 1] for token in tokens]
    return Labelled(tokens, roles, sentence_ends, turn_ends)
