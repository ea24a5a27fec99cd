"""What a line identifies callers by, and what it keeps of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from callframe.domain.files import Spec
from callframe.domain.folder import PARTS, Folder

PART = "identity"
SPEC_FILE, RECORDS_FILE = "callers.json", "callers.sqlite"

FactKind = Literal["date", "name", "postcode", "phone", "number", "code", "email", "text"]
Heard = Mapping[str, float]  # one try at a fact: each form that it may have, with minus the log of its odds


class FactSpec(Spec):
    column: str  # as `state.expected` names it
    kind: FactKind
    prefix: str = ""  # the letters that every value begins with, which callers may leave out
    lengths: tuple[int, int] = (1, 1000)  # the least and the most characters in a number or a code
    order: Literal["dmy", "mdy"] | None = None  # of a date that is said in digits


class IdentitySpec(Spec):
    facts: list[FactSpec]
    closed: list[str]  # SQL tables
    caller_id: str | None = None
    at_once: bool = False  # the line has nothing for anybody else
    first_is_fact: bool = False  # the first column, which is `state.caller`


@dataclass(frozen=True)
class CallerRecord:
    key: str  # what the caller's rows are limited by
    first_cell: str
    facts: tuple[str, ...]  # as `Fact.on_file` gives them
    name: str = ""  # as it is written, if it is one of the facts


def read_identity(folder: Folder) -> IdentitySpec | None:
    """It is only ever derived, so no file of the owner's can open a closed table."""
    path = folder.derived and folder.derived / PARTS / PART / SPEC_FILE
    return IdentitySpec.model_validate_json(path.read_bytes()) if path and path.is_file() else None
