"""Decodes with pocketsphinx: `python -m callframe.asr.sphinx.worker FOLDER`."""

import math
import sys
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial
from itertools import islice
from pathlib import Path

import pocketsphinx

from callframe.asr.worker_server import MAX_HYPOTHESES, Alternative, Decoder, serve

RATE = 16_000
DICTIONARY = "domain.dict"
LANGUAGE_MODEL = "domain.lm.bin"
LEVELLING_BYTES = 3 * RATE  # a second and a half
MAX_PATHS = 200  # many differ only in silences and pronunciations

_MEASURING = "measuring"
_FRAME_SECONDS = 0.01
_SCORE_SHIFT = 1024  # pocketsphinx divides its log scores by this

TimedWords = list[tuple[str, float, float]]


class SphinxDecoder:
    def __init__(self, folder: Path) -> None:
        self._decoder = pocketsphinx.Decoder(
            lm=str(folder / LANGUAGE_MODEL), dict=str(folder / DICTIONARY), loglevel="ERROR"
        )
        # Audio that is only measured gets searched all the same, so it is given the smallest of searches.
        self._search = self._decoder.current_search()
        self._decoder.add_keyphrase(_MEASURING, (folder / DICTIONARY).read_text(encoding="utf-8").split()[0])
        self._held: bytearray | None = bytearray()

    def feed(self, audio: bytes) -> str:
        if self._held is None:
            self._decoder.process_raw(audio)
        else:
            self._held += audio
            if len(self._held) < LEVELLING_BYTES:
                return ""
            self._begin(bytes(self._held))
        best = self._decoder.hyp()
        return str(best.hypstr) if best else ""

    def finish(self) -> list[Alternative]:
        if self._held is not None:
            self._begin(bytes(self._held))
        self._held = bytearray()
        self._decoder.end_utt()
        best = self._decoder.hyp()
        if not best or not best.hypstr:
            return []
        timed = [
            (
                part.word.partition("(")[0],
                part.start_frame * _FRAME_SECONDS,
                (part.end_frame + 1) * _FRAME_SECONDS,
            )
            for part in self._decoder.seg()
            if not part.word.startswith(("<", "["))
        ]
        scores: dict[str, float] = {}
        for path in islice(self._decoder.nbest() or (), MAX_PATHS):
            if path and path.score > 0:
                score = math.log(path.score) * _SCORE_SHIFT / self._decoder.config["bestpathlw"]
                scores[path.hypstr] = max(score, scores.get(path.hypstr, score))
        # The search for alternatives is rougher than the one for the best path, which keeps first place.
        scores[best.hypstr] = max(scores.values(), default=0.0) + 0.1
        ranked = sorted(scores, key=lambda text: -scores[text])[:MAX_HYPOTHESES]
        return [Alternative(score=scores[text], words=_timed_like(text.split(), timed)) for text in ranked]

    def _begin(self, audio: bytes) -> None:
        """Measures the line's average spectrum first: the built-in guess garbles a call's first words."""
        self._held = None
        self._decoder.reinit_feat()  # forgets the last caller's noise
        self._decoder.activate_search(_MEASURING)
        self._decoder.start_utt()
        self._decoder.process_raw(audio, no_search=True, full_utt=True)
        average = self._decoder.get_cmn()
        self._decoder.end_utt()
        self._decoder.activate_search(self._search)
        self._decoder.set_cmn(average)
        self._decoder.start_utt()
        self._decoder.process_raw(audio)


def _timed_like(words: list[str], best: TimedWords) -> TimedWords:
    """pocketsphinx times only its best path. Other words share the time of those that they replace."""
    timed: TimedWords = []
    changes = SequenceMatcher(None, [word for word, _, _ in best], words, autojunk=False).get_opcodes()
    for change, first, last, begin, stop in changes:
        if change == "equal":
            timed += best[first:last]
            continue
        end = best[last - 1][2] if last else 0.0
        start = best[first][1] if first < last else end
        step = (end - start) / max(1, stop - begin)
        timed += [
            (word, start + n * step, start + (n + 1) * step) for n, word in enumerate(words[begin:stop])
        ]
    return timed


def load() -> Callable[[], Decoder]:
    return partial(SphinxDecoder, Path(sys.argv[1]))


if __name__ == "__main__":
    serve(load)
