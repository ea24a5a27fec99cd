"""The DSTC2 restaurant calls, in the terms of the restaurants domain.

To load its database for `--db`, run this in the scripts folder:

    python -m corpora.dstc2 restaurants.json restaurants.sqlite
"""

import argparse
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from callframe.domain.folder import SHIPPED
from callframe.slu.semantics.dialog_state import SystemAct
from callframe.slu.semantics.frames import ANY
from corpora import CORPORA

FOLDER = CORPORA / "dstc2"
# Ours, and theirs.
GOAL_SLOTS = {"food": "food", "area": "area", "pricerange": "pricerange", "restaurant": "name"}
COLUMNS = ("name", "food", "area", "pricerange", "addr", "postcode", "phone")
MISSING, DONT_CARE, THIS = "not available", "dontcare", "this"

SIGNALS = {
    "affirm": ("answer", "yes"),
    "negate": ("answer", "no"),
    "bye": ("command", "goodbye"),
    "thankyou": ("command", "thanks"),
    "hello": ("command", "hello"),
    "repeat": ("command", "repeat"),
    "restart": ("command", "start_over"),
    "reqmore": ("command", "more"),
    "help": ("command", "help"),
    "reqalts": ("alternative", "other"),
}
SYSTEM_ACTS = {
    "welcomemsg": "greet",
    "request": "request",
    "expl-conf": "confirm",
    "impl-conf": "mention",
    "inform": "mention",
    "select": "select",
    "offer": "offer",
    "canthelp": "no_match",
    "repeat": "reject",
}

Act = dict[str, Any]
Item = tuple[str, str | None, str | None]  # act, slot, value


def load_database(restaurants: Path, target: Path) -> None:
    """The kinds of food come from the ontology.json beside the restaurants."""
    rows = [row for row in json.loads(restaurants.read_bytes()) if "name" in row]
    foods = json.loads(restaurants.with_name("ontology.json").read_bytes())["informable"]["food"]
    with closing(sqlite3.connect(target)) as database, database:
        database.executescript((SHIPPED / "restaurants" / "data" / "schema.sql").read_text(encoding="utf-8"))
        database.executemany(
            f"INSERT OR IGNORE INTO restaurant VALUES ({', '.join('?' * len(COLUMNS))})",
            [[None if row.get(name) == MISSING else row.get(name) for name in COLUMNS] for row in rows],
        )
        database.executemany("INSERT INTO cuisine VALUES (?)", [[food] for food in foods])


def items(acts: list[Act]) -> list[Item]:
    return [(act["act"], slot, value) for act in acts for slot, value in act["slots"] or [(None, None)]]


def said(system_acts: list[Act]) -> tuple[SystemAct, ...]:
    return tuple(
        SystemAct("request", _our_slot(value))
        if act == "request"
        else SystemAct(SYSTEM_ACTS[act], _our_slot(slot), _ours(value))
        for act, slot, value in items(system_acts)
        if act in SYSTEM_ACTS
    )


def slots(semantics: list[Act]) -> dict[str, list[Any]]:
    """A turn's truth as a labelled file gives it."""
    found: dict[str, list[Any]] = {}
    for slot, value in _pairs(semantics):
        found.setdefault(slot, []).append(value)
    return found


def labelled_turns(call: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A call as the lines of a labelled file."""
    for turn in call["turns"]:
        yield {
            "session": call["id"],
            "caller": call["caller"],
            "said": [asdict(one) for one in said(turn["system_acts"])],
            "nbest": turn["nbest"],
            "text": turn["transcript"],
            "slots": slots(turn["semantics"]),
        }


def item(slot: str, value: Any) -> Item | None:
    """None for a signal that the corpus has no act for."""
    if (slot, value) == ("answer", ANY):
        return "inform", THIS, DONT_CARE
    if isinstance(value, dict):
        return ("deny", GOAL_SLOTS[slot], value["not"]) if slot in GOAL_SLOTS else None
    if slot in GOAL_SLOTS:
        return "inform", GOAL_SLOTS[slot], theirs(value)
    if slot == "detail":
        return "request", "slot", value
    if slot.startswith("is_"):
        return "confirm", slot.removeprefix("is_"), value
    return next(((act, None, None) for act, pair in SIGNALS.items() if pair == (slot, value)), None)


def theirs(value: str) -> str:
    return DONT_CARE if value == ANY else value


def _our_slot(slot: str | None) -> str | None:
    return next((ours for ours, their in GOAL_SLOTS.items() if their == slot), slot)


def _ours(value: str | None) -> str | None:
    return ANY if value == DONT_CARE else value


def _pairs(semantics: list[Act]) -> Iterator[tuple[str, Any]]:
    for act, slot, value in items(semantics):
        if act in SIGNALS:
            yield SIGNALS[act]
        elif act == "request":
            yield "detail", value
        elif act == "confirm":
            yield f"is_{slot}", value
        elif act == "deny":
            yield str(_our_slot(slot)), {"not": value}
        elif act == "inform":
            yield "answer" if slot == THIS else str(_our_slot(slot)), _ours(value)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Load the DSTC2 restaurants into a new SQLite file.")
    parser.add_argument("restaurants", type=Path)
    parser.add_argument("target", type=Path)
    arguments = parser.parse_args()
    if arguments.target.exists():
        parser.error(f"{arguments.target} exists already")
    load_database(arguments.restaurants, arguments.target)
