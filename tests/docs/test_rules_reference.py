"""The reference for rule authors names all that they can use, and nothing else."""

import re
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path
from typing import get_args

import pytest
from ruamel.yaml import YAML

from callframe.agent import Agent
from callframe.db.query.builder import Query
from callframe.db.transactions import Booking, BookingLookup, BookingRequest, TransactionResult
from callframe.dialog.context.state import Context, FaqOffer, KnownBooking, Topic
from callframe.dialog.lookup.answers import Answer, RelaxedSearch
from callframe.dialog.lookup.undecided import UndecidedRows
from callframe.dialog.rules.effects import EFFECTS
from callframe.dialog.rules.turn_state import DepartmentStatus, EventName, OperatorStatus
from callframe.dialog.spec import DialogRule
from callframe.dialog.transactions.plan import Obstacle
from callframe.slu.faq.entries import FaqEntry, FaqMatch
from callframe.slu.semantics.dialog_state import SystemAct
from callframe.slu.semantics.frames import Frame, Reading, SlotValue, ValueProblem

PAGE = (Path(__file__).parents[2] / "docs" / "reference" / "rules.md").read_text(encoding="utf-8")
SMALLER_OBJECTS = {
    "Slot value": SlotValue,
    "Topic": Topic,
    "Frame": Frame,
    "Reading": Reading,
    "Problem": ValueProblem,
    "System act": SystemAct,
    "Operator": OperatorStatus,
    "Department": DepartmentStatus,
    "Query": Query,
    "Relaxed search": RelaxedSearch,
    "Undecided rows": UndecidedRows,
    "Obstacle": Obstacle,
    "Outcome": TransactionResult,
    "Booking": Booking,
    "Order": BookingRequest,
    "Claim": BookingLookup,
    "FAQ match": FaqMatch,
    "FAQ entry": FaqEntry,
    "FAQ offer": FaqOffer,
    "Known booking": KnownBooking,
}


def table(heading):
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", PAGE, re.DOTALL | re.MULTILINE)[1]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("|")][2:]


def names(cell):
    return set(re.findall(r"`(\w+)[^`]*`", cell))


def listed(heading):
    return names(" ".join(row[0] for row in table(heading)))


def public(thing):
    declared = [item.name for item in fields(thing)] if isinstance(thing, type) else []
    return {name for name in [*dir(thing), *declared] if not name.startswith("_")}


@pytest.fixture(scope="module")
def call(flights):
    seen = []
    with flights.wording.phrases.observed(lambda use, *_: seen.append(use.variables["call"])):
        flights.greet()
    return seen[0]


def test_the_keys_events_and_effects():
    assert listed("Rules") == set(DialogRule.model_fields)
    assert listed("Events") == set(get_args(EventName))
    assert listed("Effects") == set(EFFECTS)


def test_the_attributes(call):
    assert listed("The call") == public(call)
    assert listed("A plan") == public(call.plan)
    assert listed("A context") == public(Context)
    assert listed("An answer") == public(Answer)
    on_the_page = {row[0]: names(row[1]) for row in table("Smaller objects")}
    assert on_the_page == {label: public(kind) for label, kind in SMALLER_OBJECTS.items()}


def test_the_functions_and_common_phrases(flights):
    phrases = flights.wording.phrases
    assert listed("Functions") == {*phrases._shared, "use", "can_say"}
    assert all(name in phrases for name in names(PAGE.partition("Useful common phrases")[2]))


def test_the_examples(flights, flights_copy, ask):
    yaml = YAML()
    first, second = map(yaml.load, re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL))
    files = [flights_copy / "dialog.yaml", flights_copy / "en" / "wording.yaml"]
    dialog, wording = map(yaml.load, files)
    dialog["rules"] += first["rules"]
    wording["phrases"].update({**first["phrases"], **second["phrases"]})
    for content, file in zip((dialog, wording), files, strict=True):
        yaml.dump(content, file)
    with closing(Agent(replace(flights.settings, domain=str(flights_copy)))) as agent:
        turn = ask("flights from Boston", "for twelve people", agent=agent)
        assert turn.reply.endswith("our groups desk. Where would you like to go?")
        assert re.match(
            r"There are \w+ airlines: .*United", ask("airlines from Boston to Denver", agent=agent).reply
        )
