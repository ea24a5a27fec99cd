"""What the recogniser will get wrong: words that its model lacks, and names that sound alike."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import islice

from callframe.asr.language_model.model import is_concept
from callframe.asr.language_model.spellings import Spellings
from callframe.asr.language_model.stand_ins import stand_ins
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.asr.vosk.download import official_model
from callframe.asr.vosk.model import find_model
from callframe.domain.files import mistake, read_text
from callframe.domain.folder import COMMON
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.domain.sounds import Pronouncer
from callframe.domain.text.tokeniser import BREAK, without_breaks
from callframe.errors import CallframeError, DomainError
from callframe.settings import Engine, Settings

MAX_WORDS_NAMED = 12  # in one finding
MAX_PAIRS = 10  # for one class of names
MAX_COMPARED_WORDS = 8
NEAR_FROM_SOUNDS = 5  # shorter names must sound the same to be reported

_WEAK_VOWELS = str.maketrans("ɪᵻɐʌ", "əəəə")


def model_vocabulary(settings: Settings, lexicon: Lexicon) -> AsrVocabulary | None:
    """Of the Vosk model that a call would use. None if Whisper would listen alone, since it lacks no word."""
    if settings.engine == Engine.WHISPER:
        return None
    if settings.model:
        return find_model(settings.model).vocabulary()
    try:
        name = read_language(lexicon.folder).vosk_model
        return find_model(official_model(settings.models_url, name)).vocabulary() if name else None
    except CallframeError:
        if settings.engine == Engine.VOSK:
            raise
        return None


def lacking_words(
    lexicon: Lexicon, names: Mapping[str, Collection[str]], vocabulary: AsrVocabulary
) -> Iterator[DomainError]:
    folder = lexicon.folder
    of_names = {kind: {word for name in said for word in lexicon.words(name)} for kind, said in names.items()}
    of_lines = {
        (path, number): set(
            lexicon.words(
                re.sub(r"<[^>]*>|\{[^}]*\}|/[\d.]+/|//.*|^(#|grammar |import |public).*?[;=]", " ", line)
            )
        )
        for path in folder.grammars()
        if path.stem in ("cues", "entities") and not path.is_relative_to(COMMON)
        for number, line in enumerate(read_text(path).splitlines(), 1)
    }
    words = set[str]().union(*of_names.values(), *of_lines.values()) - {BREAK}
    known = Spellings(words, vocabulary, lexicon.words, stand_ins(lexicon, vocabulary))
    lacking = {word for word in known.lacking if not is_concept(lexicon, tuple(word))}

    def problem(found: set[str]) -> str:
        more = f" and {len(found) - MAX_WORDS_NAMED:,} more" if len(found) > MAX_WORDS_NAMED else ""
        listed = ", ".join(sorted(found)[:MAX_WORDS_NAMED])
        return f"the speech model lacks {listed}{more}; sounds_like in language.yaml can supply a word"

    for kind, own in of_names.items():
        if found := own & lacking:
            yield mistake(folder.shared_files("sql.yaml"), ["names", kind], f"{kind}: {problem(found)}")
    for (path, number), own in of_lines.items():
        if found := own & lacking:
            yield DomainError(path, number, problem(found))


def alike_names(lexicon: Lexicon, names: Mapping[str, Collection[str]]) -> Iterator[DomainError]:
    pronouncer = Pronouncer(lexicon.folder.language)

    @cache
    def sounds(word: str) -> str:
        return pronouncer.sounds(word).translate(_WEAK_VOWELS)

    reported = set[tuple[str, str]]()  # several classes may hold the same names
    for kind, said in names.items():
        short = ((name, words) for name in said if len(words := lexicon.words(name)) <= MAX_COMPARED_WORDS)
        pairs = _near_pairs({name: "".join(map(sounds, without_breaks(words))) for name, words in short})
        for one, other in islice((pair for pair in pairs if pair not in reported), MAX_PAIRS):
            reported.add((one, other))
            problem = f"{kind}: {one!r} and {other!r} sound alike"
            yield mistake(lexicon.folder.shared_files("sql.yaml"), ["names", kind], problem)


def _near_pairs(sounds: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Two names that are one sound apart are the same once one sound is taken from each, or from either."""
    owners: dict[tuple[str, int], str] = {}
    for name, whole in sounds.items():
        keys = [(whole, -1)] if whole else []
        if len(whole) >= NEAR_FROM_SOUNDS:
            keys += [(whole[:at] + whole[at + 1 :], mark) for at in range(len(whole)) for mark in (at, -2)]
        # -2 marks a name less one sound, which meets another that is whole.
        meets = [(text, {-2: -1}.get(mark, mark)) for text, mark in keys] + [(whole, -2)]
        if rival := next((owners[key] for key in meets if key in owners), None):
            yield rival, name
        owners.update(dict.fromkeys(keys, name))
