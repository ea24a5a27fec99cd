"""What Whisper is told of a domain: a prompt of its names, and its words with their sounds and order."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from random import Random

from callframe.asr.language_model.model import as_example, class_token
from callframe.asr.language_model.transcripts import Transcripts
from callframe.asr.language_model.trigram import Trigram, estimate
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.domain.sounds import Pronouncer
from callframe.domain.spans import Example, ExamplePiece, Words
from callframe.util.cache import code_key, content_key

SENTENCES = 8000
CONCEPT_SAMPLES = 100
MAX_SOUNDED_WORDS = 20_000  # the commonest; the rest must be spelled right to be understood
PROMPT_CHARACTERS, SENTENCE_CHARACTERS = 600, 33  # each costs time at every turn
PROMPT_WORDS = range(7, 13)

_FILE = "words.json"


@dataclass(frozen=True)
class DomainWords:
    prompt: str
    sentences: list[str]  # to follow it, or Whisper goes on with the list
    trigram: Trigram
    sounds: dict[str, list[str]]  # as each word is spelled, and then by `sounds_like`


def load_domain_words(lexicon: Lexicon, transcripts: Transcripts) -> DomainWords:
    code = code_key("asr/whisper/domain_words.py", "asr/language_model/trigram.py", "domain/sounds.py")
    language = read_language(lexicon.folder)
    key = content_key(lexicon.key, code, json.dumps([language.sounds_like, language.whisper_examples]))
    folder = transcripts.cached("whisper-words", key, lambda to: _write(lexicon, transcripts, to))
    kept = json.loads((folder / _FILE).read_bytes())
    following, backoff = (
        {tuple(history.split()): value for history, value in kept[part].items()}
        for part in ("following", "backoff")
    )
    return DomainWords(kept["prompt"], kept["sentences"], Trigram(following, backoff), kept["sounds"])


def _write(lexicon: Lexicon, transcripts: Transcripts, folder: Path) -> None:
    examples = lexicon.examples(SENTENCES)
    said = [as_example(lexicon, text) for text in transcripts.texts[-SENTENCES:]]
    trigram = _trigram(lexicon, [*examples, *said])
    singles = trigram.following[()]
    words = sorted((word for word in singles if word[0].isalpha()), key=lambda word: (-singles[word], word))
    texts = (example.text for example in examples)
    count = read_language(lexicon.folder).whisper_examples
    kept = {
        "prompt": _prompt(lexicon, examples, PROMPT_CHARACTERS - count * SENTENCE_CHARACTERS),
        "sentences": [text for text in texts if len(text.split()) in PROMPT_WORDS][:count],
        "following": {" ".join(history): value for history, value in trigram.following.items()},
        "backoff": {" ".join(history): value for history, value in trigram.backoff.items()},
        "sounds": _sounds(lexicon, words[:MAX_SOUNDED_WORDS]),
    }
    (folder / _FILE).write_text(json.dumps(kept), encoding="utf-8")


def _trigram(lexicon: Lexicon, examples: Iterable[Example]) -> Trigram:
    """An entity's words are followed by its class, so that what comes next is learned for all alike."""
    sentences = [[token for piece in example.pieces for token in _tokens(piece)] for example in examples]
    words, phrases, rng = Counter[str](), set[Words](), Random(0)
    for concept in (*lexicon.entities, *lexicon.cues):
        if own := lexicon.words_of([concept]):
            entity = concept if concept in lexicon.entities else None
            samples = (lexicon.sample(concept, rng) for _ in range(min(own.total(), CONCEPT_SAMPLES)))
            phrases.update(_tokens(ExamplePiece(sample, entity)) for sample in samples)
            words += own
    return estimate([*sentences, *sorted(phrases)], [], words, {})


def _tokens(piece: ExamplePiece) -> Words:
    return (*piece.words, class_token(piece.entity)) if piece.entity else piece.words


def _sounds(lexicon: Lexicon, words: Sequence[str]) -> dict[str, list[str]]:
    pronouncer = Pronouncer(lexicon.folder.language)
    sounds = {word: [own] for word, own in zip(words, pronouncer.each(words), strict=True)}
    for word, like in read_language(lexicon.folder).sounds_like.items():
        if word in sounds:
            sounds[word].append(pronouncer.sounds(like))
    return sounds


def _prompt(lexicon: Lexicon, examples: Iterable[Example], characters: int) -> str:
    """The database's names that callers say most: one for each value, if it has a word that the rest lack."""
    said = Counter(piece.words for example in examples for piece in example.pieces if piece.entity)
    counts, first = Counter[str](), dict[str, str]()
    for name in chain.from_iterable(lexicon.names.values()):
        is_code = min(map(len, name.spoken.split()), default=0) < 2 or any(map(str.isdigit, name.spoken))
        if not is_code and (count := said.pop(lexicon.words(name.spoken), 0)):
            counts[first.setdefault(str(name.value), name.spoken)] += count
    names, seen, size = [], set[str](), 0
    for text, _ in counts.most_common():
        if not seen.issuperset(words := lexicon.words(text)):
            if (size := size + len(text) + 2) > characters:
                break
            names.append(text.title() if text.isupper() else text)
            seen.update(words)
    return ", ".join(reversed(names)) + "." * bool(names)  # a prompt that is too long loses its start
