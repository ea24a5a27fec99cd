"""What Whisper is told of a domain: a prompt of its names, and its words with their sounds and order."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from callframe.asr.language_model.transcripts import Transcripts
from callframe.asr.language_model.trigram import Trigram, estimate
from callframe.domain.lexicon import Lexicon
from callframe.domain.sounds import Pronouncer
from callframe.domain.spans import Example, words_of
from callframe.util.cache import code_key, content_key

SENTENCES = 8000
CONCEPT_SAMPLES = 200
MAX_SOUNDED_WORDS = 20_000  # the commonest; the rest must be spelled right to be understood
PROMPT_CHARACTERS = 500  # each costs time at every turn
PROMPT_SENTENCES, PROMPT_WORDS = 3, range(7, 13)

_FILE = "words.json"


@dataclass(frozen=True)
class DomainWords:
    prompt: str
    sentences: list[str]  # to follow it, or Whisper goes on with the list
    trigram: Trigram
    sounds: dict[str, str]


def load_domain_words(lexicon: Lexicon, transcripts: Transcripts) -> DomainWords:
    code = code_key("asr/whisper/domain_words.py", "asr/language_model/trigram.py", "domain/sounds.py")
    key = content_key(lexicon.key, code)
    folder = transcripts.cached("whisper-words", key, lambda to: _write(lexicon, transcripts, to))
    kept = json.loads((folder / _FILE).read_bytes())
    following, backoff = (
        {tuple(history.split()): value for history, value in kept[part].items()}
        for part in ("following", "backoff")
    )
    return DomainWords(kept["prompt"], kept["sentences"], Trigram(following, backoff), kept["sounds"])


def _write(lexicon: Lexicon, transcripts: Transcripts, folder: Path) -> None:
    examples, rng = lexicon.examples(SENTENCES), Random(0)
    sentences = [words_of(example.pieces) for example in examples]
    sentences += map(lexicon.words, transcripts.texts[-SENTENCES:])
    concepts = [name for name in (*lexicon.entities, *lexicon.cues) if lexicon.acceptor(name).num_states()]
    phrases = [lexicon.sample(name, rng) for name in concepts for _ in range(CONCEPT_SAMPLES)]
    trigram = estimate([*sentences, *dict.fromkeys(phrases)], [], lexicon.words_of(concepts), {})
    singles = trigram.following[()]
    words = sorted((word for word in singles if word[0].isalpha()), key=lambda word: (-singles[word], word))
    del words[MAX_SOUNDED_WORDS:]
    kept = {
        "prompt": _prompt(lexicon, examples),
        "sentences": [one.text for one in examples if len(one.text.split()) in PROMPT_WORDS][
            :PROMPT_SENTENCES
        ],
        "following": {" ".join(history): value for history, value in trigram.following.items()},
        "backoff": {" ".join(history): value for history, value in trigram.backoff.items()},
        "sounds": dict(zip(words, Pronouncer(lexicon.folder.language).each(words), strict=True)),
    }
    (folder / _FILE).write_text(json.dumps(kept), encoding="utf-8")


def _prompt(lexicon: Lexicon, examples: Iterable[Example]) -> str:
    """The database's names that callers say most, each with a word that those before it lack."""
    written = {lexicon.words(name.spoken): name.spoken for kind in lexicon.names.values() for name in kind}
    counts = Counter(piece.words for example in examples for piece in example.pieces if piece.entity)
    names, seen, size = [], set[str](), 0
    for words, _ in counts.most_common():
        text = written.get(words, "")
        if min(map(len, text.split()), default=0) < 2 or any(map(str.isdigit, text)) or seen >= set(words):
            continue
        if (size := size + len(text) + 2) > PROMPT_CHARACTERS:
            break
        names.append(text.title() if text.isupper() else text)
        seen.update(words)
    return ", ".join(names) + "." * bool(names)
