"""Runs Whisper: encodes an utterance once, and then transcribes it or scores texts against it."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import Any, cast

import numpy as np

from callframe.asr.whisper.convert import END, GENERATION, TOKENISER, scored_end
from callframe.asr.whisper.features import HOP, RATE, log_mel, pieces
from callframe.asr.whisper.model_files import converted_folder
from callframe.audio.samples import Samples, resample
from callframe.domain.folder import Folder
from callframe.domain.language import read_language
from callframe.errors import CallframeError

MAX_TOKENS = 448  # the decoder's positions, which the prompt and the text share
MAX_PROMPT_TOKENS = 200
TOKENS_A_SECOND = 10  # more than anyone says, even letter by letter
SPARE_TOKENS = 8


class UnknownLanguageError(CallframeError):
    pass


@dataclass(frozen=True)
class Transcript:
    text: str  # as Whisper writes: with capitals, figures and punctuation
    log_probability: float  # of all its tokens, and of ending there
    tokens: int
    no_speech: float  # Whisper's own probability that nothing was said
    ended: bool  # false if it ran on past what could have been said in the time


class WhisperModel:
    """Thread-safe. One thread does its work, in the order asked, so it takes one core at most.

    That thread would not survive a fork, so the model is let go before one, and each process loads its own.
    """

    _network: "_Network | None"

    def __init__(self, name: str) -> None:
        self.name = name  # a repository on Hugging Face, or a folder's absolute path
        self._let_go()
        os.register_at_fork(before=self._let_go)

    def fetch(self) -> Path:
        """Its folder, downloaded and converted if need be."""
        return converted_folder(self.name)

    def load(self) -> "_Network":
        """Done at the first use. Call it sooner so that no caller waits for it."""
        with self._loading:
            self._network = self._network or _Network(self.fetch())
            return self._network

    def encode(self, samples: Samples, rate: int, language: str) -> "Encoding":
        return Encoding(self.load(), resample(samples, rate, RATE), language)

    def _let_go(self) -> None:
        self._loading = Lock()
        self._network = None


class Encoding:
    """One utterance, after the encoder. A `prompt` is text that Whisper takes to have come just before."""

    def __init__(self, network: "_Network", samples: Samples, language: str) -> None:
        self._network, self._language = network, language_token(network.folder, language)
        self._pieces = [(network.encode(piece), len(piece)) for piece in pieces(samples)]
        self._likelihoods: dict[tuple[str, ...], float] = {}
        self.can_score = len(self._pieces) == 1  # a text cannot be shared out among windows

    def transcribe(self, prompt: str = "", *, count: int = 1, suppress: str = "") -> list[Transcript]:
        """Best first. A `count` over 1 is a beam search. No token that matches `suppress` is written."""
        start = [*self._start(prompt), self._network.no_timestamps]
        *earlier, last = self._pieces
        before = [self._generate(*piece, start, 1, suppress)[0] for piece in earlier]
        return [_joined([*before, one]) for one in self._generate(*last, start, count, suppress)]

    def score(self, text: str, prompt: str = "") -> list[float]:
        """The log probability of each of the text's tokens, and last, of its ending there.

        Whisper expects its own way of writing, so a text loses a little for each capital that it lacks.
        """
        if not self.can_score:
            raise ValueError("the utterance is longer than one window")
        (states, length), start = self._pieces[0], self._start(prompt)
        tokens = [*self._network.tokens(text)[: MAX_TOKENS - len(start) - 3], scored_end(self._network.end)]
        frames = max(2, length // HOP)
        aligned = self._network.whisper.align(states, start, [tokens], frames, median_filter_width=1)[0]
        return [float(value) for value in np.log(np.maximum(aligned.text_token_probs, 1e-30))]

    def word_probabilities(self, text: str) -> list[tuple[str, float]]:
        """How sure Whisper is of each word, its last marks aside."""
        logs, tokens, found = self.score(text), self._network.tokens, []
        for word in text.split():
            found.append((word, float(np.exp(sum(logs[: len(tokens(word.rstrip(".,?!")))])))))
            del logs[: len(tokens(word))]
        return found

    def likelihood(self, words: tuple[str, ...]) -> float:
        """The log probability of spoken words, as a sentence."""
        if words not in self._likelihoods:
            self._likelihoods[words] = sum(self.score(self._network.written(words)))
        return self._likelihoods[words]

    def _start(self, prompt: str) -> list[int]:
        network = self._network
        before = network.tokens(prompt)[-MAX_PROMPT_TOKENS:]
        return [*([network.previous, *before] if before else []), network.start, self._language, network.task]

    def _generate(
        self, states: Any, length: int, start: list[int], count: int, suppress: str
    ) -> list[Transcript]:
        most = min(SPARE_TOKENS + TOKENS_A_SECOND * length // RATE, MAX_TOKENS // 2)
        result = self._network.whisper.generate(
            states,
            [start],
            beam_size=count,
            num_hypotheses=count,
            length_penalty=0,  # so that a score is the plain sum
            max_length=max(2 * most, len(start) - 1 + most),  # it writes half of this, or what is left of it
            return_scores=True,
            return_no_speech_prob=True,
            suppress_blank=False,
            suppress_tokens=[-1, *self._network.matching(suppress)],
        )[0]
        return [
            Transcript(self._network.text(ids), score, len(ids) + 1, result.no_speech_prob, len(ids) < most)
            for ids, score in zip(result.sequences_ids, result.scores, strict=True)
        ]


def _joined(parts: list[Transcript]) -> Transcript:
    return Transcript(
        " ".join(part.text for part in parts if part.text),
        sum(part.log_probability for part in parts),
        sum(part.tokens for part in parts),
        min(part.no_speech for part in parts),
        all(part.ended for part in parts),
    )


class _Network:
    def __init__(self, folder: Path) -> None:
        import ctranslate2  # slow to import, and typed questions never need it
        from tokenizers import Tokenizer

        self.whisper = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=1)
        self.folder = folder
        self._matching: dict[str, list[int]] = {"": []}
        self._view = ctranslate2.StorageView.from_array
        tokeniser = Tokenizer.from_file(str(folder / TOKENISER))
        self._tokeniser = tokeniser.compile()
        self.end, self.start, self.previous, self.task, self.no_timestamps = (
            cast(int, self._tokeniser.token_to_id(token))
            for token in (
                END,
                "<|startoftranscript|>",
                "<|startofprev|>",
                "<|transcribe|>",
                "<|notimestamps|>",
            )
        )

    def encode(self, piece: Samples) -> Any:
        return self.whisper.encode(self._view(log_mel(piece, self.whisper.n_mels)[None]))

    def tokens(self, text: str) -> list[int]:
        """Text that looks like one of Whisper's own marks is left out."""
        plain = " ".join(["", *text.encode(errors="replace").decode().split()])
        ids = self._tokeniser.encode(plain, add_special_tokens=False).ids
        return [token for token in ids if token < self.end]

    def written(self, words: Sequence[str]) -> str:
        """Spoken words as the sentence that Whisper would write. It numbers its commonest tokens first."""

        def rarity(way: str) -> tuple[int, int]:
            tokens = self.tokens(way)
            return len(tokens), sum(tokens)

        parts: list[str] = []
        for are_letters, group in groupby(words, lambda word: len(word) == 1):
            run = list(group)
            if are_letters and len(run) > 1:
                parts.append("".join(run).upper())
            else:
                parts += (min(word, word.capitalize(), key=rarity) for word in run)
        text = " ".join(parts)
        return f"{text[:1].upper()}{text[1:]}."

    def matching(self, pattern: str) -> list[int]:
        if pattern not in self._matching:
            texts = (self._tokeniser.decode([token]) for token in range(self.end))
            self._matching[pattern] = [token for token, text in enumerate(texts) if re.search(pattern, text)]
        return self._matching[pattern]

    def text(self, tokens: list[int]) -> str:
        return str(self._tokeniser.decode([token for token in tokens if token < self.end])).strip()


@cache
def language_token(folder: Path, code: str) -> int:
    tokens: dict[str, int] = json.loads((folder / GENERATION).read_bytes())["lang_to_id"]
    if (token := f"<|{re.split('[-_]', code)[0]}|>") not in tokens:
        raise UnknownLanguageError(f"Whisper does not know the language {code!r}")
    return tokens[token]


@cache
def whisper_model(name: str) -> WhisperModel:
    """The process's one model of this name."""
    return WhisperModel(name)


def whisper_for(folder: Folder) -> WhisperModel:
    """The one that language.yaml names."""
    name = read_language(folder).whisper_model
    own = folder.root / Path(name).expanduser()
    return whisper_model(str(own) if own.is_dir() else name)
