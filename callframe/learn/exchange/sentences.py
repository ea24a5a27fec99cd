"""A labelled sentence as every format holds it: what `train` reads, and where the label came from."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    ValidationError,
    field_validator,
)

from callframe.db.labels.utterances import NBest, Utterance
from callframe.db.labels.verdict import MAX_LABELS_OF_ONE, MAX_TEXT_CHARACTERS, Label, stamp
from callframe.db.sheets.fields import WrittenTime
from callframe.errors import CallframeError
from callframe.learn.labelled import Labelled
from callframe.nbest import MAX_HYPOTHESES
from callframe.validation import first_mistake

# The keys of a record, in the order of a table's columns. `state` is for the eye: the labels decide it.
KEYS = (
    *("text", "intents", "tags", "paraphrase", "author", "labelled_at", "by_wizard", "state"),
    *("callframe_id", "session", "nbest", "all_labels"),
)
NESTED = ("nbest", "all_labels")  # JSON within a string, in a format whose values are flat


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment
    except OverflowError as error:
        raise ValueError("the date is out of range") from error


class Origin(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    author: str | None = None
    labelled_at: Annotated[WrittenTime, AfterValidator(_in_utc)] | None = None
    by_wizard: bool = False
    paraphrase: str | None = None

    def label(self, text: str, intents: Any, tags: Any, importer: str) -> Label:
        author, at = self.author or importer, stamp(self.labelled_at)
        return Label(
            author, text, tuple(intents), tags and tuple(tags), self.by_wizard, at, self.paraphrase
        ).checked()


class EarlierLabel(Origin):
    text: str
    intents: list[str]
    tags: list[str] | None = None


class Details(Origin):
    callframe_id: Annotated[str, Field(pattern=r"^[\w.-]{1,100}$")] | None = None
    session: Annotated[str, Field(max_length=200)] | None = None
    nbest: (
        Annotated[
            list[tuple[Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)], FiniteFloat]],
            Field(max_length=MAX_HYPOTHESES),
        ]
        | None
    ) = None
    all_labels: Annotated[list[EarlierLabel], Field(max_length=MAX_LABELS_OF_ONE)] = []

    @field_validator(*NESTED, mode="before")
    @classmethod
    def _unpacked(cls, value: Any) -> Any:
        try:
            return json.loads(value) if isinstance(value, str) else value
        except (ValueError, RecursionError) as error:
            raise ValueError("this is not JSON") from error


@dataclass(frozen=True)
class Sentence:
    line: Labelled
    details: Details


def sentence_of(line: Labelled, record: Mapping[str, Any]) -> Sentence:
    try:
        return Sentence(line, Details.model_validate({key: record[key] for key in KEYS if record.get(key)}))
    except ValidationError as error:
        raise CallframeError(f"{line.where}: {first_mistake(error)}") from error


def record_of(utterance: Utterance, label: Label) -> dict[str, Any]:
    """Without the keys that have nothing to say."""
    nbest: NBest | None = None if label.by_wizard else utterance.nbest  # its text would pass for the truth
    more = {
        "paraphrase": utterance.paraphrase,
        "state": utterance.verdict.state.value,
        "callframe_id": utterance.id,
        "session": utterance.session,
        "nbest": nbest,
        "all_labels": utterance.labels[1:] and list(map(_label_record, utterance.labels)),
    }
    return _label_record(label) | {key: value for key, value in more.items() if value}


def _label_record(label: Label) -> dict[str, Any]:
    record = vars(label) | {"labelled_at": label.at}
    return {key: record[key] for key in KEYS if record.get(key)}
