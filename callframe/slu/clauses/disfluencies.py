"""A language's words for hesitating, correcting and joining, as read from disfluencies.yaml."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field

from callframe.domain.files import Spec, mistake, read_spec
from callframe.domain.folder import Folder
from callframe.errors import CallframeError

FILE_NAME = "disfluencies.yaml"

Phrases = list[Annotated[str, Field(pattern=r"\S")]]


class Disfluencies(Spec):
    editing_terms: Phrases = Field(min_length=1)
    doubtful_terms: Phrases = []
    discourse_markers: Phrases = Field(min_length=1)
    set_phrases: Phrases = []
    conjunctions: Phrases = Field(min_length=1)
    openings: Phrases = Field(min_length=1)
    question_words: Phrases = []
    meant_twice: Phrases = []
    same_kind: list[list[str]] = []


def read_disfluencies(folder: Folder, entities: Collection[str]) -> Disfluencies:
    paths = folder.spoken_files(FILE_NAME)
    if not paths:
        raise CallframeError(
            f"{folder.spoken} has no {FILE_NAME}, nor has the common library in that language"
        )
    language = read_spec(paths, Disfluencies)
    for index, group in enumerate(language.same_kind):
        for name in group:
            if name not in entities:
                raise mistake(paths, ("same_kind", index), f"{name!r} is no public rule of entities.jsgf")
    return language


def word_set(phrases: list[str]) -> frozenset[str]:
    return frozenset(word for phrase in phrases for word in phrase.split())
