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
    ValidationError,
    field_validator,
)

from callframe.db.store.labels.consensus import (
    MAX_AUTHOR_CHARACTERS,
    MAX_LABELS_OF_ONE,
    MAX_TEXT_CHARACTERS,
    Label,
    plain_text,
    timestamp,
)
from callframe.db.store.labels.utterances import NBest, Utterance
from callframe.db.store.versions.paraphrases import StoredParaphrase
from callframe.errors import CallframeError
from callframe.learn.data.calls import ScoredText
from callframe.learn.data.labelled import LabelledLine
from callframe.nbest import MAX_HYPOTHESES
from callframe.tables.reading.fields import WrittenTime
from callframe.util.validation import first_mistake

# The keys of a record, in the order of a table's columns. `state` is for the eye: the labels decide it.
KEYS = (
    *("text", "intents", "tags", "paraphrase", "author", "labelled_at", "by_wizard", "state"),
    *("callframe_id", "session", "nbest", "all_labels", "paraphrase_origin"),
)
# JSON within a string, in a format whose values are flat.
NESTED = ("nbest", "all_labels", "paraphrase_origin")


def _in_utc(time: datetime) -> datetime:
    try:
        return time.astimezone(UTC) if time.tzinfo else time
    except OverflowError as error:
        raise ValueError("the date is out of range") from error


class Origin(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    author: str | None = None
    labelled_at: Annotated[WrittenTime, AfterValidator(_in_utc)] | None = None
    by_wizard: bool = False
    paraphrase: str | None = None

    def label(self, text: str, intents: Any, tags: Any, importer: str) -> Label:
        author, at = self.author or importer, timestamp(self.labelled_at)
        return Label(
            author, text, tuple(intents), tags and tuple(tags), self.by_wizard, at, self.paraphrase
        ).checked()


class EarlierLabel(Origin):
    text: str
    intents: list[str]
    tags: list[str] | None = None


class ParaphraseOrigin(BaseModel):
    """With the text as it was exported, which shows whether `paraphrase` has been edited since."""

    text: Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
    author: Annotated[str, Field(max_length=MAX_AUTHOR_CHARACTERS)]
    at: Annotated[datetime, AfterValidator(_in_utc)]


class SentenceDetails(Origin):
    callframe_id: Annotated[str, Field(pattern=r"^[\w.-]{1,100}$")] | None = None
    session: Annotated[str, Field(max_length=200)] | None = None
    nbest: Annotated[list[ScoredText], Field(max_length=MAX_HYPOTHESES)] | None = None
    all_labels: Annotated[list[EarlierLabel], Field(max_length=MAX_LABELS_OF_ONE)] = []
    paraphrase_origin: ParaphraseOrigin | None = None

    @field_validator(*NESTED, mode="before")
    @classmethod
    def _unpacked(cls, value: Any) -> Any:
        try:
            return json.loads(value) if isinstance(value, str) else value
        except (ValueError, RecursionError) as error:
            raise ValueError("this is not JSON") from error


@dataclass(frozen=True)
class Sentence:
    line: LabelledLine
    details: SentenceDetails


def sentence_of(line: LabelledLine, record: Mapping[str, Any]) -> Sentence:
    try:
        return Sentence(
            line, SentenceDetails.model_validate({key: record[key] for key in KEYS if record.get(key)})
        )
    except ValidationError as error:
        raise CallframeError(f"{line.where}: {first_mistake(error)}") from error


def record_of(utterance: Utterance, label: Label | None, given: StoredParaphrase | None) -> dict[str, Any]:
    """Without the keys that have nothing to say. `given` is a paraphrase that is in no label."""
    # Unless a person has checked the text, it would pass for the truth.
    nbest: NBest | None = utterance.nbest if label and not label.by_wizard else None
    has_more_labels = utterance.labels[1:] or (given and utterance.paraphrase)
    origin = given and {
        "text": plain_text(given.text),
        "author": given.author,
        "at": f"{given.at.isoformat()}Z",
    }
    more = {
        "paraphrase": origin["text"] if origin else utterance.paraphrase,
        "state": utterance.consensus.state.value,
        "callframe_id": utterance.id,
        "session": utterance.session,
        "nbest": nbest,
        "all_labels": has_more_labels and list(map(_label_record, utterance.labels)),
        "paraphrase_origin": origin,
    }
    record = _label_record(label) if label else {"text": utterance.heard}
    return record | {key: value for key, value in more.items() if value}


def _label_record(label: Label) -> dict[str, Any]:
    record = vars(label) | {"labelled_at": label.at}
    return {key: record[key] for key in KEYS if record.get(key)}
