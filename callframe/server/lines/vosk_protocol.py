"""The messages of vosk-server's WebSocket protocol. docs/reference/vosk-server.md lists what differs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field

from callframe.nbest import UNKNOWN_WORD, Hypothesis, TimedWord

MIN_RATE, MAX_RATE = 4000, 192_000


class VoskOptions(BaseModel):
    """Other keys are ignored. One of them, `model`, would load a path of the client's choosing."""

    sample_rate: Annotated[float, Field(ge=MIN_RATE, le=MAX_RATE)] = 8000
    phrase_list: list[str] | None = None
    words: bool = True
    max_alternatives: Annotated[int, Field(ge=0)] = 0

    @property
    def phrases(self) -> list[str]:
        return [phrase.lower() for phrase in self.phrase_list or () if phrase.strip()]


class VoskCommand(BaseModel):
    config: VoskOptions | None = None
    eof: bool = False
    reset: bool = False


class VoskResults:
    def __init__(self, options: VoskOptions) -> None:
        self._options = options
        self._listed = {word for phrase in options.phrases for word in phrase.split()}

    def partial(self, text: str) -> dict[str, Any]:
        return {"partial": self._listed_only(text)}

    def result(self, heard: Sequence[Hypothesis], offset: float) -> dict[str, Any]:
        """`offset` is when the utterance began, in seconds since the first audio."""
        hypotheses = self._within_list(heard)
        if count := self._options.max_alternatives:
            alternatives = [
                {"confidence": item.score} | self._text(item, offset, None) for item in hypotheses[:count]
            ]
            return {"alternatives": alternatives or [{"text": "", "confidence": 1.0}]}
        return self._text(hypotheses[0], offset, heard) if hypotheses else {"text": ""}

    def _text(self, best: Hypothesis, offset: float, rivals: Sequence[Hypothesis] | None) -> dict[str, Any]:
        if not (self._options.words and best.words):
            return {"text": best.text}
        words = [
            {"word": word.text, "start": round(offset + word.start, 2), "end": round(offset + word.end, 2)}
            | ({} if rivals is None else {"conf": _confidence(word, rivals)})
            for word in best.words
        ]
        return {"result": words, "text": best.text}

    def _within_list(self, heard: Sequence[Hypothesis]) -> list[Hypothesis]:
        """For engines that cannot search a list. Those that keep to it come first; the rest lose words."""
        if not self._listed:
            return list(heard)
        kept: dict[str, Hypothesis] = {}
        for item in sorted(
            heard, key=lambda item: not (item.text and self._listed >= set(item.text.split()))
        ):
            words = tuple(replace(word, text=text) for word in item.words if (text := self._spelt(word.text)))
            text = self._listed_only(item.text)
            kept.setdefault(text, replace(item, text=text, words=words))
        return list(kept.values())

    def _listed_only(self, text: str) -> str:
        return " ".join(filter(None, map(self._spelt, text.split())))

    def _spelt(self, word: str) -> str:
        if not self._listed or word in self._listed:
            return word
        return UNKNOWN_WORD if UNKNOWN_WORD in self._listed else ""


def _confidence(word: TimedWord, hypotheses: Sequence[Hypothesis]) -> float:
    """The posterior mass of the hypotheses that have this word at this time."""
    middle = (word.start + word.end) / 2
    mass = sum(
        item.posterior
        for item in hypotheses
        if any(other.text == word.text and other.start <= middle <= other.end for other in item.words)
    )
    return round(min(mass, 1.0), 6)
