"""Whisper, listening for one domain: from an utterance to hypotheses in the line's own words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock

from callframe.asr.language_model.transcripts import NO_TRANSCRIPTS, Transcripts
from callframe.asr.signs import Ballot, voted
from callframe.asr.whisper.dictation import dictated, perturbed
from callframe.asr.whisper.domain_words import load_domain_words
from callframe.asr.whisper.guards import believed, without_stubs
from callframe.asr.whisper.matching import Reading, SoundMatcher
from callframe.asr.whisper.model import Encoding, Transcript, language_token, whisper_for
from callframe.audio.presence import has_speech
from callframe.audio.samples import Samples
from callframe.domain.language import read_language
from callframe.domain.lexicon import Lexicon
from callframe.expectation import Expectation
from callframe.nbest import Hypothesis, with_posteriors

ALTERNATIVES = 4  # a beam of this width costs a third more than one
READING_WEIGHT = 0.5  # of a reading's cost, beside Whisper's own log probability
OWN_WORDS = ("name", "email", "text")  # answers that are the caller's own words, and not the domain's


@dataclass(frozen=True)
class Hearing:
    hypotheses: tuple[Hypothesis, ...] = ()  # best first, and none if nothing was said
    transcripts: tuple[Transcript, ...] = ()  # those that they came from, as Whisper wrote them
    encoding: Encoding | None = None  # to score other texts against, unless there was no voice to encode
    prompt: str = ""
    dictated: tuple[Ballot, ...] = ()  # if digits or letters were asked for, and nothing else was said


class WhisperListener:
    """Thread-safe. Making one fetches the model; it is loaded at the first use, or by `load`."""

    def __init__(self, lexicon: Lexicon, transcripts: Transcripts = NO_TRANSCRIPTS) -> None:
        self.model = whisper_for(lexicon.folder)
        language_token(self.model.fetch(), lexicon.folder.language)
        self._lexicon, self._transcripts = lexicon, transcripts
        self._writes = read_language(lexicon.folder).whisper_writes
        self._loading = Lock()
        self._loaded: tuple[str, SoundMatcher] | None = None

    def load(self) -> None:
        self.model.load()
        self._domain()

    def hear(
        self,
        samples: Samples,
        rate: int,
        expected: Expectation | None = None,
        *,
        prompted: bool = True,
        beam: bool = True,
    ) -> Hearing:
        """Without a `beam` there is one transcript, which is enough beside another recogniser's list."""
        if not has_speech(samples, rate):
            return Hearing()
        prompt = "" if not prompted or (expected and expected.kind in OWN_WORDS) else self._domain()[0]
        encode = partial(self.model.encode, rate=rate, language=self._lexicon.folder.language)
        encoding = encode(samples)
        written = encoding.transcribe(prompt, count=ALTERNATIVES if beam else 1)
        best, *others = (believed(one, prompt) for one in written)
        transcripts = without_stubs([one for one in (best, *others) if one]) if best else ()
        if expected and (
            ballots := dictated(encoding, written[0], expected, lambda: encode(perturbed(samples, rate)))
        ):
            return Hearing(voted(ballots, expected, self._lexicon), transcripts, encoding, prompt, ballots)
        return Hearing(self.hypotheses(transcripts, expected), transcripts, encoding, prompt)

    def hypotheses(
        self, transcripts: Sequence[Transcript], expected: Expectation | None = None
    ) -> tuple[Hypothesis, ...]:
        """Each transcript in spoken words: as it stands, and as the domain's words that it sounds like."""
        readings = self._as_written if expected and expected.kind in OWN_WORDS else self.matcher().readings
        return with_posteriors(
            Hypothesis(" ".join(reading.words), transcript.log_probability - READING_WEIGHT * reading.cost)
            for transcript in transcripts
            for reading in readings(self.as_typed(transcript.text))
            if reading.words
        )

    def matcher(self) -> SoundMatcher:
        return self._domain()[1]

    def as_typed(self, text: str) -> str:
        for pattern, typed in self._writes.items():
            text = pattern.sub(typed, text)
        return text

    def _as_written(self, text: str) -> list[Reading]:
        return [Reading(words=self._lexicon.spoken(text))]

    def _domain(self) -> tuple[str, SoundMatcher]:
        with self._loading:
            if self._loaded is None:
                words = load_domain_words(self._lexicon, self._transcripts)
                sentences = (self.model.load().written(text.split()) for text in words.sentences)
                self._loaded = "\n".join([words.prompt, *sentences]), SoundMatcher(self._lexicon, words)
            return self._loaded
