"""Cuts an utterance into clauses and edits out its disfluencies."""

import zipfile
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from callframe.errors import CallframeError
from callframe.slu.clauses.cascade import Cascade
from callframe.slu.clauses.caution import Caution
from callframe.slu.clauses.labels import Clause, Labelled, by_kind, clauses_of
from callframe.slu.spans import Token

WORDS_FILE = "clausifier.json"
ARRAYS_FILE = "clausifier.npz"


class _Words(BaseModel):
    vocabulary: list[str]
    caution: Caution | None


class Clausifier:
    def __init__(self, cascade: Cascade, caution: Caution | None = None) -> None:
        self._cascade, self._caution = cascade, caution

    def label(self, tokens: Sequence[Token], turn_ends: Collection[int] = ()) -> Labelled:
        if self._caution is None:
            return self._cascade.label(tokens, turn_ends)
        speech = self._caution.review(self._cascade.label(by_kind(tokens, self._caution.kinds), turn_ends))
        return Labelled(tokens, speech.roles, speech.sentence_ends, speech.turn_ends)

    def split(self, tokens: Sequence[Token]) -> list[Clause]:
        """At least one clause, unless there are no tokens. If all would be edited out, none is."""
        return (clauses_of(self.label(tokens)) or [Clause(tuple(tokens))]) if tokens else []

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        words = _Words(vocabulary=list(self._cascade.words), caution=self._caution)
        (folder / WORDS_FILE).write_text(words.model_dump_json(), encoding="utf-8")
        np.savez(folder / ARRAYS_FILE, **self._cascade.arrays())

    @classmethod
    def load(cls, folder: Path) -> "Clausifier":
        try:
            words = _Words.model_validate_json((folder / WORDS_FILE).read_bytes())
            with (folder / ARRAYS_FILE).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                return cls(Cascade.from_arrays(words.vocabulary, arrays), words.caution)
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile) as error:
            cause = str(error).splitlines()[0]
            raise CallframeError(f"cannot load the clausifier in {folder}: {cause}") from error
