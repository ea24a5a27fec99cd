"""Piper's network, loaded: one phrase in, its sound out. Importing this file is slow."""

from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from callframe.audio.samples import Samples
from callframe.cache import cached_folder, content_key
from callframe.errors import CallframeError
from callframe.progress import working
from callframe.tts.voice_files import read_config

PEAK = 0.85 * np.iinfo(np.int16).max  # leaves room for the overshoot of resampling
SILENCE = 0.01  # of the peak
MARGIN_SECONDS = 0.03  # kept around the speech, for its faintest consonants
SLOW = 1.35  # times as long
_OPTIMISED = "optimised.onnx"


class Synthesiser:
    """Thread-safe: Piper holds a lock around eSpeak, and a session may run in many threads."""

    def __init__(self, network: Path, key: str) -> None:
        try:
            config = PiperConfig.from_dict(read_config(network))
            folder = cached_folder(
                "voice-graphs",
                content_key(key, onnxruntime.__version__),
                lambda folder: _optimise(network, folder / _OPTIMISED),
            )
            options = _options(onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL)
            self._piper = PiperVoice(_open(folder / _OPTIMISED, options), config)
        except CallframeError:
            raise
        except Exception as error:  # onnxruntime's errors have no narrower base
            cause = str(error).strip().partition("\n")[0]
            raise CallframeError(f"cannot load {network} as a Piper voice: {cause}") from error

    def say(self, phrase: str, slow: bool = False) -> Samples:
        """At the voice's own rate, with no silence at either end."""
        pace = SynthesisConfig(length_scale=self._piper.config.length_scale * (SLOW if slow else 1))
        chunks = [chunk.audio_float_array for chunk in self._piper.synthesize(phrase, pace)]
        audio = np.concatenate(chunks or [np.zeros(0)])
        loud = np.flatnonzero(np.abs(audio) > SILENCE)
        if not loud.size:
            return np.zeros(0, np.int16)
        margin = round(MARGIN_SECONDS * self._piper.config.sample_rate)
        return np.asarray(audio[max(loud[0] - margin, 0) : loud[-1] + margin] * PEAK, np.int16)


def _optimise(network: Path, target: Path) -> None:
    """Optimising is nine tenths of loading, so it is done once, to the last level that suits any CPU."""
    options = _options(onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED)
    options.optimized_model_filepath = str(target)
    with working("Preparing the voice"):
        _open(network, options)


def _options(level: onnxruntime.GraphOptimizationLevel) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = level
    options.intra_op_num_threads = 1  # the work stays in the calling thread, so no pool spins between phrases
    return options


def _open(path: Path, options: onnxruntime.SessionOptions) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
