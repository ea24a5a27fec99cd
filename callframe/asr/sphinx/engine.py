"""Starts pocketsphinx, whose wheel holds an English model, with the domain's language model."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path

import pocketsphinx

from callframe.asr.engine import AsrEngine, build_key, read_sounds_like, write_sounds_like
from callframe.asr.language_model.model import LanguageModel
from callframe.asr.language_model.transcripts import NO_TRANSCRIPTS, Transcripts
from callframe.asr.language_model.trigram import START, NgramHistory, Trigram
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.asr.sphinx.worker import DICTIONARY, LANGUAGE_MODEL, RATE
from callframe.asr.worker_client import AsrProcess
from callframe.domain.lexicon import Lexicon
from callframe.nbest import UNKNOWN_WORD
from callframe.util.progress import working

GENERAL_WORDS = 10_000
GENERAL_HISTORIES = 8
PAUSE_PROBABILITY = 0.005
POSTERIOR_SCALE = 1.0


def start_sphinx(lexicon: Lexicon, transcripts: Transcripts = NO_TRANSCRIPTS) -> AsrEngine:
    key = build_key(lexicon, f"pocketsphinx {version('pocketsphinx')}")
    folder = transcripts.cached("speech-graphs", key, lambda folder: _compile(lexicon, transcripts, folder))
    worker = AsrProcess("callframe.asr.sphinx.worker", str(folder), label="pocketsphinx")
    return AsrEngine("pocketsphinx", worker, RATE, POSTERIOR_SCALE, read_sounds_like(folder))


def _compile(lexicon: Lexicon, transcripts: Transcripts, folder: Path) -> None:
    with working("Compiling the domain's language model for pocketsphinx"):
        entries = _dictionary_entries()
        vocabulary = _vocabulary(entries)
        model = LanguageModel(
            lexicon, vocabulary, write_sounds_like(lexicon, vocabulary, folder), transcripts.texts
        )
        trigram = model.word_trigram()
        _spell_out_unknown(trigram, model.general_words(trigram, GENERAL_WORDS))
        trigram.following[()].update(dict.fromkeys(model.spellings.pauses, PAUSE_PROBABILITY))

        arpa = folder / "domain.arpa"
        arpa.write_text("\n".join(_arpa_lines(trigram)), encoding="utf-8")
        pocketsphinx.NGramModel.readfile(str(arpa)).write(str(folder / LANGUAGE_MODEL))
        arpa.unlink()
        lines = (line for word in trigram.following[()] for line in entries.get(word, ()))
        (folder / DICTIONARY).write_text("".join(lines), encoding="utf-8")
    model.name_lacking_words()


def _dictionary_entries() -> dict[str, list[str]]:
    """Each word's lines. Further pronunciations are headed `word(2)`."""
    entries = defaultdict(list)
    with Path(pocketsphinx.get_model_path("en-us/cmudict-en-us.dict")).open(encoding="utf-8") as lines:
        for line in lines:
            entries[line.partition(" ")[0].partition("(")[0]].append(line)
    return entries


def _vocabulary(entries: Mapping[str, list[str]]) -> AsrVocabulary:
    general = pocketsphinx.NGramModel.readfile(pocketsphinx.get_model_path("en-us/en-us.lm.bin"))
    logs = pocketsphinx.LogMath()
    scores = {word: general.prob([word]) for word in entries}
    costs = {word: -logs.log_to_ln(score) for word, score in scores.items() if score > logs.get_zero()}
    return AsrVocabulary({word: label for label, word in enumerate(entries, start=1)}, costs)


def _spell_out_unknown(trigram: Trigram, general: Mapping[str, float]) -> None:
    """With no class to stand for them, general words are listed after the words that they follow most."""
    unigram = trigram.following[()]
    before = sorted(unigram, key=lambda word: -unigram[word] * trigram.probability((word,), UNKNOWN_WORD))
    for history in [(), *((word,) for word in before[:GENERAL_HISTORIES])]:
        following = trigram.following.get(history, {})
        if unknown := following.get(UNKNOWN_WORD):
            following.update({word: unknown * share for word, share in general.items()})


def _arpa_lines(trigram: Trigram) -> Iterator[str]:
    orders: list[dict[NgramHistory, float]] = [{(START,): 1e-99}, {}, {}]
    for history, following in trigram.following.items():
        for word, probability in following.items():
            if UNKNOWN_WORD not in (*history, word):
                orders[len(history)][(*history, word)] = probability
    yield "\\data\\"
    yield from (f"ngram {length}={len(grams)}" for length, grams in enumerate(orders, start=1))
    for length, grams in enumerate(orders, start=1):
        yield f"\n\\{length}-grams:"
        for gram, probability in grams.items():
            backoff = f" {math.log10(trigram.backoff.get(gram, 1)):.4f}" if length < len(orders) else ""
            yield f"{math.log10(probability):.4f} {' '.join(gram)}{backoff}"
    yield "\n\\end\\\n"
