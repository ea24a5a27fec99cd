"""Starts Vosk on a model, with the domain's language model if the model takes it and passes a check."""

import json
from contextlib import closing
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

from callframe.asr.answers import Answers
from callframe.asr.calibration import Speak, calibrate
from callframe.asr.engine import AsrEngine, SoundsLike, build_key, read_sounds_like, write_sounds_like
from callframe.asr.language_model.model import LanguageModel
from callframe.asr.language_model.transcripts import NO_TRANSCRIPTS, Transcripts
from callframe.asr.vosk.graph import write_graph
from callframe.asr.vosk.model import VoskModel
from callframe.asr.worker_client import AsrProcess
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.errors import CallframeError
from callframe.util.cache import cached_folder, cached_json, code_key, content_key
from callframe.util.progress import note, working

POSTERIOR_SCALE = 1.2  # of calibrated scores, at which the confidence built on them is calibrated too
CHECK_EXAMPLES = 3  # the second and third are tried only if the one before fails
CHECK_AGREEMENT = 0.6  # of the words; a graph with the wrong word ids gets next to none

# The kinds of answer in which no word predicts the next, so that the domain's graph loses them to other
# words. For dates and numbers, its trigram does better than the bigram that a second search would have.
SEARCHED_KINDS = ("digits", "phone", "code", "postcode", "name")

_CALIBRATING_CODE = ("asr/calibration.py", "asr/vosk/model.py", "audio/degrading.py")
_FAILED, _SEARCHES = "failed", "searches.json"


def start_vosk(
    model: VoskModel, lexicon: Lexicon, speak: Speak, transcripts: Transcripts = NO_TRANSCRIPTS
) -> AsrEngine:
    answers = Answers(lexicon)
    return replace(_start_on_best_graph(model, lexicon, speak, transcripts), answers=answers)


def _start_on_best_graph(
    model: VoskModel, lexicon: Lexicon, speak: Speak, transcripts: Transcripts
) -> AsrEngine:
    if not lexicon.folder.spoken_files("examples.jsgf"):
        note("The domain has no examples.jsgf, so Vosk's general language model is in use.")
    elif model.takes_graph:
        model = calibrated(model, lexicon, speak)
        key = build_key(lexicon, model.key)
        copy = transcripts.cached(
            "speech-graphs", key, lambda folder: _compile(model, lexicon, transcripts, folder)
        )
        try:
            verdict = transcripts.cached(
                "speech-checks", key, lambda to: _check(model, copy, lexicon, speak, to)
            )
        except _NoVoiceError as error:
            note(f"The domain's speech graph is in use unchecked: {error}")
            return _start(model, copy)
        if not (verdict / _FAILED).exists():
            return _start(model, copy)
        note(f"The domain's speech graph failed its check with {model.folder}, so the model's own is in use.")
    return _start_with_own_graph(model, lexicon)


def calibrated(model: VoskModel, lexicon: Lexicon, speak: Speak) -> VoskModel:
    """It is measured once, and serves every domain of the language."""
    words = read_language(lexicon.folder).calibration.split()

    def measure() -> float:
        with working("Calibrating the speech model"), TemporaryDirectory() as copy:
            model.link_for_calibration(Path(copy))
            with closing(start_on_folder(model, Path(copy), {})) as engine:
                try:
                    return calibrate(engine, words, speak)
                except CallframeError as error:
                    raise _NoVoiceError(error) from error

    key = content_key(model.acoustic_key, *words, code_key(*_CALIBRATING_CODE))
    try:
        return replace(model, acoustic_factor=cached_json("calibrations", key, measure)) if words else model
    except _NoVoiceError as error:
        note(f"The speech model is in use uncalibrated: {error}")
        return model


class _NoVoiceError(Exception):
    """A check or a calibration could not be made, so there is no result to keep."""


def start_on_folder(model: VoskModel, folder: Path, sounds_like: SoundsLike) -> AsrEngine:
    rate, label = model.rate, f"the Vosk model {model.folder}"
    worker = AsrProcess("callframe.asr.vosk.worker", str(folder), str(rate), label=label)
    return AsrEngine("vosk", worker, rate, POSTERIOR_SCALE, sounds_like)


def _start(model: VoskModel, copy: Path) -> AsrEngine:
    searches = json.loads((copy / _SEARCHES).read_text(encoding="utf-8"))
    return replace(start_on_folder(model, copy, read_sounds_like(copy)), searches=searches)


def _write_searches(model: VoskModel, language_model: LanguageModel, copy: Path) -> None:
    searches = {kind: language_model.answers(kind) for kind in SEARCHED_KINDS if model.takes_graph}
    (copy / _SEARCHES).write_text(json.dumps(searches), encoding="utf-8")


def _start_with_own_graph(model: VoskModel, lexicon: Lexicon) -> AsrEngine:
    def link(copy: Path) -> None:
        vocabulary = model.vocabulary()
        language_model = LanguageModel(lexicon, vocabulary, write_sounds_like(lexicon, vocabulary, copy))
        language_model.name_lacking_words()
        _write_searches(model, language_model, copy)
        model.link_into(copy, None)

    return _start(model, cached_folder("speech-models", build_key(lexicon, model.key), link))


def _compile(model: VoskModel, lexicon: Lexicon, transcripts: Transcripts, copy: Path) -> None:
    with working("Compiling the domain's language model for Vosk"):
        vocabulary = model.vocabulary()
        sounds_like = write_sounds_like(lexicon, vocabulary, copy)
        language_model = LanguageModel(lexicon, vocabulary, sounds_like, transcripts.texts)
        write_graph(language_model, copy / "Gr.fst")
        _write_searches(model, language_model, copy)
        model.link_into(copy, Path("../Gr.fst"))
    language_model.name_lacking_words()


def _check(model: VoskModel, copy: Path, lexicon: Lexicon, speak: Speak, verdict: Path) -> None:
    # The longer of some examples, since one misheard word would sink a short one.
    texts = sorted((example.text for example in lexicon.examples(4 * CHECK_EXAMPLES, seed=1)), key=len)
    try:
        with closing(_start(model, copy)) as engine:
            if any(_is_heard(text, engine, lexicon, speak) for text in texts[-CHECK_EXAMPLES:]):
                return
    except CallframeError:
        pass  # the graph's fault, unless the model does not load without it either
    _start_with_own_graph(model, lexicon).close()
    (verdict / _FAILED).touch()


def _is_heard(text: str, engine: AsrEngine, lexicon: Lexicon, speak: Speak) -> bool:
    try:
        samples, rate = speak(text)
    except CallframeError as error:
        raise _NoVoiceError(error) from error
    heard = engine.transcribe(samples, rate)
    words = lexicon.words(heard[0].text) if heard else ()
    return SequenceMatcher(None, lexicon.words(text), words).ratio() >= CHECK_AGREEMENT
