"""An engine that decodes in a process of its own, and one call's session with it."""

import json
import math
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from callframe.asr.answers import Answers
from callframe.asr.language_model.model import is_concept
from callframe.asr.language_model.stand_ins import stand_ins
from callframe.asr.language_model.vocabulary import AsrVocabulary
from callframe.asr.protocol import MAX_UTTERANCE_SECONDS
from callframe.asr.worker_client import AsrProcess, UtteranceChannel
from callframe.asr.worker_server import MAX_HYPOTHESES, Alternative
from callframe.audio.samples import Resampler, Samples
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Words
from callframe.errors import CallframeError
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis, TimedWord, with_posteriors
from callframe.util.cache import code_key, content_key

MAX_SEARCHED_SECONDS = 15  # a longer utterance is not searched again for an answer
SURE_POSTERIOR = 0.95  # nor is one that is this likely to be some answer
SEARCH_PATIENCE_SECONDS = 2.0  # speech that is no answer makes a lattice that takes seconds to read
SEARCH_LOG_ODDS = -2.0  # of that search against the first, before answers are favoured
BIGRAM_DISCOUNT = math.log(2)  # what the bigram that libvosk makes of phrases takes from each word

_SOUNDS_LIKE = "sounds_like.json"

SoundsLike = dict[str, Words]


@dataclass(frozen=True)
class AsrEngine:
    name: str
    worker: AsrProcess
    rate: int
    posterior_scale: float
    sounds_like: SoundsLike
    answers: Answers | None = None
    searches: Mapping[str, Sequence[str]] = field(default_factory=dict)  # phrases, by the kind of answer

    @property
    def streams(self) -> bool:
        return True

    def listen(self, rate: int, phrases: Sequence[str] = ()) -> "RecognitionSession":
        return RecognitionSession(self, rate, phrases)

    def transcribe(self, samples: Samples, rate: int) -> tuple[Hypothesis, ...]:
        with closing(RecognitionSession(self, rate)) as session:
            session.feed(samples)
            return session.finish()

    def close(self) -> None:
        self.worker.close()


class RecognitionSession:
    """One call's recogniser. Use it from one thread at a time.

    After a CallframeError the utterance is lost, and the next `feed` starts another.
    """

    def __init__(self, engine: AsrEngine, rate: int, phrases: Sequence[str] = ()) -> None:
        self._engine, self._phrases = engine, phrases
        self._sounds_like = {} if phrases else engine.sounds_like
        self._resampler = Resampler(rate, engine.rate)
        self._channel: UtteranceChannel | None = None
        self._closed = False
        self._samples_sent = 0
        self._kept: list[bytes] = []  # the audio, while it is short enough to search again
        self._partial = ""

    def feed(self, samples: Samples) -> str:
        """Decodes more audio, and gives the transcript so far, which trails it a little."""
        self._send(self._resampler.feed(samples))
        return self._partial

    def finish(self, expected: Expectation | None = None) -> tuple[Hypothesis, ...]:
        """Ends the utterance. Best first, and empty if the likeliest thing is that no word was said.

        What is `expected` never turns silence or noise into words.
        """
        self._send(self._resampler.flush())
        heard, audio = self._hypotheses(self._ask(b"")) if self._channel else [], b"".join(self._kept)
        self._reset()
        ranked, answers = self._ranked(heard), self._engine.answers
        if not (ranked and expected and answers):
            return ranked
        ranked = self._ranked(answers.favoured(heard, expected))
        phrases = self._engine.searches.get(expected.kind)
        is_sure = ranked and ranked[0].posterior >= SURE_POSTERIOR and answers.fits(ranked[0].text, expected)
        if is_sure or not (audio and phrases and answers.may_be_garbled(ranked, expected)):
            return ranked
        return self._ranked(answers.favoured(heard + self._search(audio, phrases), expected))

    def close(self) -> None:
        self._closed = True
        self._reset()

    def _send(self, samples: Samples) -> None:
        if not len(samples):
            return
        self._samples_sent += len(samples)
        if self._samples_sent > MAX_UTTERANCE_SECONDS * self._engine.rate:
            self._reset()
            raise CallframeError(f"the utterance is over the limit of {MAX_UTTERANCE_SECONDS} seconds")
        self._kept.append(samples.tobytes())
        if self._samples_sent > MAX_SEARCHED_SECONDS * self._engine.rate:
            self._kept.clear()
        words = [TimedWord(word, 0, 0) for word in json.loads(self._ask(samples.tobytes())).split()]
        self._partial = " ".join(word.text for word in self._respelt(words))

    def _ask(self, message: bytes) -> bytes:
        if self._closed:
            raise CallframeError("this call's recogniser is closed")
        try:
            self._channel = self._channel or self._engine.worker.open(self._phrases)
            return self._channel.ask(message)
        except CallframeError:
            self._reset()
            raise

    def _reset(self) -> None:
        if self._channel:
            self._channel.close()
        self._channel, self._samples_sent, self._kept, self._partial = None, 0, [], ""
        self._resampler.flush()

    def _search(self, audio: bytes, phrases: Sequence[str]) -> list[Hypothesis]:
        """Decodes the utterance again, among the words of these phrases."""
        with closing(self._engine.worker.open(phrases)) as channel:
            channel.ask(audio)
            try:
                found = self._hypotheses(channel.ask(b"", SEARCH_PATIENCE_SECONDS))
            except TimeoutError:
                return []
        return [
            replace(one, score=one.score + SEARCH_LOG_ODDS + BIGRAM_DISCOUNT * len(one.words))
            for one in found
            if one.text
        ]

    def _ranked(self, hypotheses: list[Hypothesis]) -> tuple[Hypothesis, ...]:
        ranked = with_posteriors(hypotheses, self._engine.posterior_scale)[:MAX_HYPOTHESES]
        return ranked if ranked and ranked[0].text else ()

    def _hypotheses(self, reply: bytes) -> list[Hypothesis]:
        return [self._hypothesis(alternative) for alternative in json.loads(reply)]

    def _hypothesis(self, alternative: Alternative) -> Hypothesis:
        timed = [TimedWord(text, round(start, 2), round(end, 2)) for text, start, end in alternative["words"]]
        words = tuple(self._respelt(timed))
        return Hypothesis(" ".join(word.text for word in words), alternative["score"], words=words)

    def _respelt(self, words: list[TimedWord]) -> list[TimedWord]:
        """Puts the domain's words back where the model wrote what they sound like."""
        text = " ".join(word.text for word in words)
        for meant, like in self._sounds_like.items():
            if " ".join(like) not in text:
                continue
            for start in range(len(words)):
                found = words[start : start + len(like)]
                if tuple(word.text for word in found) == like:
                    words[start : start + len(like)] = [TimedWord(meant, found[0].start, found[-1].end)]
        return words


def build_key(lexicon: Lexicon, model_key: str) -> str:
    """Names what is built from this domain for this speech model."""
    language = read_language(lexicon.folder)
    sounds_like = json.dumps([language.sounds_like, language.find_sounds_like])
    return content_key(
        lexicon.key, sounds_like, model_key, code_key("asr/*.py", "asr/language_model/*.py", "asr/vosk/*.py")
    )


def write_sounds_like(lexicon: Lexicon, vocabulary: AsrVocabulary, folder: Path) -> SoundsLike:
    """Gives the entries that this model needs, and keeps those that hypotheses must have turned back."""
    needed = stand_ins(lexicon, vocabulary)
    longest_first = sorted(needed.items(), key=lambda entry: -len(entry[1]))
    kept = {word: like for word, like in longest_first if not is_concept(lexicon, like)}
    (folder / _SOUNDS_LIKE).write_text(json.dumps(kept), encoding="utf-8")
    return needed


def read_sounds_like(folder: Path) -> SoundsLike:
    entries = json.loads((folder / _SOUNDS_LIKE).read_text(encoding="utf-8"))
    return {word: tuple(like) for word, like in entries.items()}
