"""Cuts an utterance into clauses and edits out its disfluencies."""

import zipfile
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from callframe.domain.spans import Token
from callframe.errors import CallframeError
from callframe.slu.clauses.cascade import Cascade
from callframe.slu.clauses.edit_guard import EditGuard
from callframe.slu.clauses.labels import Clause, LabelledSpeech, Role, clauses_of, regrouped

WORDS_FILE = "clausifier.json"
ARRAYS_FILE = "clausifier.npz"


class _Words(BaseModel):
    vocabulary: list[str]
    caution: EditGuard | None  # the key in a trained folder


class Clausifier:
    def __init__(self, cascade: Cascade, guard: EditGuard | None = None) -> None:
        self._cascade, self._guard = cascade, guard

    def label(self, tokens: Sequence[Token], turn_ends: Collection[int] = ()) -> LabelledSpeech:
        """`turn_ends` are the tokens after which someone else spoke, for speech of several turns."""
        if self._guard is None:
            return self._cascade.label(tokens, turn_ends)
        grouped = self._guard.values.grouped(tokens)
        if turn_ends:
            unlabelled = LabelledSpeech(tokens, [Role.WORD] * len(tokens), frozenset(), frozenset(turn_ends))
            turn_ends = regrouped(unlabelled, grouped).turn_ends
        return regrouped(self._guard.review(self._cascade.label(grouped, turn_ends)), tokens)

    def split(self, tokens: Sequence[Token]) -> list[Clause]:
        """At least one clause, unless there are no tokens. If all would be edited out, none is."""
        return (clauses_of(self.label(tokens)) or [Clause(tuple(tokens))]) if tokens else []

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        words = _Words(vocabulary=list(self._cascade.words), caution=self._guard)
        (folder / WORDS_FILE).write_text(words.model_dump_json(), encoding="utf-8")
        np.savez(folder / ARRAYS_FILE, **self._cascade.arrays())

    @classmethod
    def load(cls, folder: Path) -> "Clausifier":
        try:
            words = _Words.model_validate_json((folder / WORDS_FILE).read_bytes())
            with (folder / ARRAYS_FILE).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                return cls(Cascade.from_arrays(words.vocabulary, arrays), words.caution)
        except (OSError, EOFError, ValueError, LookupError, zipfile.BadZipFile) as error:
            cause = str(error).splitlines()[0]
            raise CallframeError(f"cannot load the clausifier in {folder}: {cause}") from error
