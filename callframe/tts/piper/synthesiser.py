"""Piper's network, loaded: one phrase in, its sound out. Importing this file is slow."""

from collections.abc import Mapping
from itertools import groupby, pairwise
from pathlib import Path
from threading import Semaphore

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from piper import PiperConfig, PiperVoice

from callframe.audio.samples import FloatSamples, Samples
from callframe.errors import CallframeError
from callframe.tts.piper.rehearsal_order import most_useful_first
from callframe.tts.piper.splicer import PhonemeUnit, Splicer
from callframe.tts.piper.voice_files import read_config
from callframe.util.cache import cached_folder, code_key, content_key
from callframe.util.progress import working

PEAK = 0.85 * np.iinfo(np.int16).max  # leaves room for the overshoot of resampling
SILENCE = 0.01  # of the peak
MARGIN_SECONDS = 0.03  # kept around the speech, for its faintest consonants
SLOW = 1.35  # times as long
CONTEXT_UNITS = (1, 4)  # said on each side of what is lacking, at each try; then the whole phrase is said
RUN_UP_TOKENS = 4  # sounded on each side of those and thrown away, since the network is wrong at its edges
MAX_RUNS = 3  # at once, since onnxruntime keeps for good the memory of the most that ever ran together
_SOUNDLESS = "_ˈˌː"  # Piper's padding, and the marks of stress and length
_OPTIMISED = "optimised.onnx"


class Synthesiser:
    """Thread-safe: Piper holds a lock around eSpeak, and a session may run in many threads."""

    def __init__(self, network: Path, key: str) -> None:
        onnxruntime.set_seed(0)  # so that a calibration, which uses the voice, is the same on every machine
        try:
            self._config = PiperConfig.from_dict(read_config(network))
            folder = cached_folder(
                "voice-graphs",
                content_key(key, onnxruntime.__version__, code_key("tts/piper/network.py")),
                lambda folder: _prepare(network, folder / _OPTIMISED),
            )
            options = _options(onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL)
            self._piper = PiperVoice(_open(folder / _OPTIMISED, options), self._config)
        except CallframeError:
            raise
        except Exception as error:  # onnxruntime's errors have no narrower base
            cause = str(error).strip().partition("\n")[0]
            raise CallframeError(f"cannot load {network} as a Piper voice: {cause}") from error
        ids = self._config.phoneme_id_map
        self._spaces = set(ids.get(" ", ()))
        self._soundless = {token for mark in _SOUNDLESS for token in ids.get(mark, ())}
        self._run_slots = Semaphore(MAX_RUNS)
        self.splicer = Splicer(self._config.sample_rate)

    def say(self, phrase: str, slow: bool = False) -> Samples:
        """Made whole by the network. At the voice's own rate, with no silence at either end."""
        pace = SLOW if slow else 1
        sentences = self._sentences(phrase)
        return self._finished([self._run(tokens, np.ones(len(tokens)), pace)[0] for tokens in sentences])

    def splice(self, phrase: str) -> Samples:
        """The same, from words that were spliced before. The network says only what is lacking."""
        return self._finished([self._spliced(tokens) for tokens in self._sentences(phrase)])

    def rehearse(self, phrases: Mapping[str, int], seconds: float, folder: Path) -> None:
        units = {phrase: self.units(phrase) for phrase in phrases}
        for phrase in most_useful_first(self.splicer, units, phrases):
            self.splice(phrase)
            if self.splicer.unsaved_seconds >= seconds:
                break
        self.splicer.save(folder)
        self.splicer.drop_unsaved()

    def restore(self, folder: Path) -> None:
        self.splicer.restore(folder)

    def units(self, phrase: str) -> list[PhonemeUnit]:
        return [unit for tokens in self._sentences(phrase) for unit in _units(tokens, self._cuts(tokens))]

    def _sentences(self, phrase: str) -> list[list[int]]:
        sentences = self._piper.phonemize(phrase)
        return [self._piper.phonemes_to_ids(phonemes) for phonemes in sentences if phonemes]

    def _spliced(self, tokens: list[int]) -> FloatSamples:
        cuts = self._cuts(tokens)
        units = _units(tokens, cuts)
        segments = self.splicer.choose(units)
        for context in (*CONTEXT_UNITS, len(units)):
            if None not in segments:
                break
            lacking = [number for number, segment in enumerate(segments) if segment is None]
            said = [
                number for number in range(len(units)) if any(abs(number - at) <= context for at in lacking)
            ]
            sounded = np.zeros(len(tokens))
            for number in said:
                sounded[max(0, cuts[number] - RUN_UP_TOKENS) : cuts[number + 1] + RUN_UP_TOKENS + 1] = 1
            sound, lengths = self._run(tokens, sounded, 1)
            middles = np.cumsum(lengths) - lengths // 2
            self.splicer.learn(units, sound, [0, *middles[cuts[1:-1]], len(sound)], said)
            if len(said) == len(units):
                return sound
            segments = self.splicer.choose(units)
        return self.splicer.join([segment for segment in segments if segment])

    def _cuts(self, tokens: list[int]) -> list[int]:
        """At each word's first and last sound, so that a join is always between two segments of one sound."""
        sounds = [at for at, token in enumerate(tokens) if token not in self._soundless]
        runs = groupby(sounds, lambda at: tokens[at] in self._spaces)
        words = [list(word) for is_space, word in runs if not is_space]
        return sorted({at for word in words for at in (word[0], word[-1])})

    def _run(
        self, tokens: list[int], sounded: NDArray[np.float64], pace: float
    ) -> tuple[FloatSamples, NDArray[np.int64]]:
        """The sound, and each token's share of it in samples."""
        config = self._config
        inputs = {
            "input": np.array([tokens], np.int64),
            "input_lengths": np.array([len(tokens)], np.int64),
            "scales": np.array(
                [config.noise_scale, config.length_scale * pace, config.noise_w_scale], np.float32
            ),
            "sounded": sounded.astype(np.float32),
        }
        if config.num_speakers > 1:
            inputs["sid"] = np.array([config.default_speaker_id], np.int64)
        session = self._piper.session
        with self._run_slots:
            sound, frames = session.run([session.get_outputs()[0].name, "frames"], inputs)
        return sound.ravel(), frames.ravel().astype(np.int64) * config.hop_length

    def _finished(self, sentences: list[FloatSamples]) -> Samples:
        audio = np.concatenate([np.zeros(0, np.float32), *sentences])
        levels = np.abs(audio)
        peak = levels.max(initial=0)
        loud = np.flatnonzero(levels > SILENCE * peak)
        if not loud.size:
            return np.zeros(0, np.int16)
        margin = round(MARGIN_SECONDS * self._config.sample_rate)
        return np.asarray(audio[max(loud[0] - margin, 0) : loud[-1] + margin] * (PEAK / peak), np.int16)


def _units(tokens: list[int], cuts: list[int]) -> list[PhonemeUnit]:
    return [tuple(tokens[start : end + 1]) for start, end in pairwise(cuts)]


def _prepare(network: Path, target: Path) -> None:
    """Optimising is nine tenths of loading, so it is done once, to the last level that suits any CPU."""
    from callframe.tts.piper.network import with_durations

    options = _options(onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED)
    options.optimized_model_filepath = str(target)
    with working("Preparing the voice"):
        _open(with_durations(network), options)


def _options(level: onnxruntime.GraphOptimizationLevel) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = level
    options.intra_op_num_threads = 1  # the work stays in the calling thread, so no pool spins between phrases
    options.enable_mem_pattern = False  # phrases differ in length, so its plans only cost memory
    return options


def _open(network: Path | bytes, options: onnxruntime.SessionOptions) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
