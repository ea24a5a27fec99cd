"""Builds clausifiers: from labelled speech alone, or for a domain from its own examples."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Token
from callframe.slu.clauses.cascade import Cascade
from callframe.slu.clauses.clausifier import Clausifier
from callframe.slu.clauses.disfluencies import FILE_NAME, read_disfluencies
from callframe.slu.clauses.edit_guard import EditGuard
from callframe.slu.clauses.generator import DisfluencyGenerator
from callframe.slu.clauses.labels import LabelledSpeech, regrouped, texts
from callframe.slu.clauses.markup import read_markup
from callframe.slu.clauses.values import ValueTokens
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.progress import working

EXAMPLE_COUNT = 2000
GENERATED_COUNT = 10_000
LABELLED_SHARE = 0.25  # a user's few sentences are repeated up to this share of the generated ones
MAX_REPEATS = 20


def train_clausifier(labelled: Sequence[LabelledSpeech]) -> Clausifier:
    """From labelled speech alone. With no domain to go by, every edit that the cascade makes stands."""
    return Clausifier(_train(labelled))


def domain_clausifier(lexicon: Lexicon, markups: Sequence[str] = ()) -> Clausifier:
    """Trained on disfluencies generated from the domain's examples, and on any labelled speech."""
    by_word = [read_markup(markup, lexicon.words) for markup in markups]
    language = read_disfluencies(lexicon.folder, lexicon.entities)
    examples = [lexicon.spans(lexicon.words(example.text)) for example in lexicon.examples(EXAMPLE_COUNT)]
    values = ValueTokens.learn(lexicon, chain.from_iterable(examples), language)

    def tokens_of(words: Sequence[str]) -> list[Token]:
        return values.grouped(lexicon.tokens(lexicon.spans(words)))

    # A domain without examples still has the language's openings.
    sentences = [values.grouped(lexicon.tokens(spans)) for spans in examples if spans]
    sentences += [tokens_of(opening.split()) for opening in language.openings]
    generator = DisfluencyGenerator(sentences, language)
    labelled = [regrouped(speech, tokens_of(texts(speech.tokens))) for speech in by_word]
    repeats = min(max(int(LABELLED_SHARE * GENERATED_COUNT / max(len(labelled), 1)), 1), MAX_REPEATS)
    speech = [generator.speech() for _ in range(GENERATED_COUNT)] + labelled * repeats
    return Clausifier(_train(speech), EditGuard.learn(speech, language, values))


def shipped_clausifier(lexicon: Lexicon) -> Clausifier:
    """The domain's clausifier with no labelled speech, from the cache after the first time."""
    lexicon = lexicon.with_stand_ins

    def build(folder: Path) -> None:
        with working("Training the clausifier"):
            domain_clausifier(lexicon).save(folder)

    key = content_key(lexicon.key, code_key("slu/clauses/*.py"), *lexicon.folder.spoken_files(FILE_NAME))
    return Clausifier.load(cached_folder("clausifier", key, build))


def _train(labelled: Sequence[LabelledSpeech]) -> Cascade:
    from callframe.slu.clauses.training import train_cascade  # scikit-learn is slow to import

    return train_cascade(labelled)
