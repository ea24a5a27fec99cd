"""What is wrong with the way that a transaction is declared, found before any call reaches it."""

import re
from collections.abc import Iterator

from callframe.db.query.rules import Lookup, SqlRules
from callframe.dialog.spec import BOOKING, DialogFile, TransactionSpec
from callframe.dialog.transactions.orders.menu import ITEM_COLUMNS, OPTION_COLUMNS
from callframe.dialog.transactions.plans import PLANS
from callframe.dialog.wording.phrases import Wording
from callframe.domain.files import KeyPath
from callframe.slu.frames.rules import FrameRules
from callframe.slu.semantics.slots import CONTACT_TYPES

_Problems = Iterator[tuple[str, str]]  # each with the key that it is about
_SLOT_KEYS = (
    "ask",
    "holder",
    "reference",
    "quantity",
    "defaults",
    "verbatim",
    "carries",
    "priced_by",
    "limit",
)


def mistakes_in(
    dialog: DialogFile, frames: FrameRules, sql: SqlRules, wording: Wording
) -> Iterator[tuple[KeyPath, str]]:
    for name, spec in dialog.transactions.items():
        is_apart = name == BOOKING and dialog.booking
        if not is_apart and "read_back" not in wording.phrases:
            yield ["transactions"], "declare these in transactions.yaml, which brings their rules and phrases"
        own = _of_form(name, spec, dialog, frames, wording) if spec.is_form else _of_rows(spec, dialog, sql)
        common = iter(()) if is_apart else _under_common_rules(spec, sql)
        of_plans = (_of_diary(spec, frames, sql), _of_items(spec, frames, sql))
        for problems in (_of_any(spec, frames), common, *of_plans, own):
            for key, problem in problems:
                yield [BOOKING, key] if is_apart else ["transactions", name, key], problem


def _of_any(spec: TransactionSpec, frames: FrameRules) -> _Problems:
    if spec.plan not in PLANS:
        yield "plan", f"there is no plan named {spec.plan!r}: there are {', '.join(PLANS)}"
    if spec.task not in frames.cases:
        yield "task", f"there is no frame named {spec.task!r}"
    for key in _SLOT_KEYS:
        named = getattr(spec, key)
        for slot in [named] if isinstance(named, str) else named or ():
            if slot not in frames.slots:
                yield key, f"there is no slot named {slot!r}"
            elif frames.is_signal(slot):
                yield key, f"{slot!r} is a signal, whose values are never kept"
    if spec.quantity and frames.slots[spec.quantity].type != "number":
        yield "quantity", f"the slot {spec.quantity!r} needs `type: number`"
    if spec.quantity and not isinstance(spec.defaults.get(spec.quantity, 1), int):
        yield "defaults", f"the default of {spec.quantity!r} must be a whole number"


def _under_common_rules(spec: TransactionSpec, sql: SqlRules) -> _Problems:
    if spec.reference and spec.claim != ["code", "name"]:
        yield "reference", "to be found again, a record needs `reference: code` and `holder: name`"
    for key, slot in (("days_until", spec.days_until), ("span", spec.span)):
        if slot and not sql.knows(slot):
            yield key, f"sql.yaml has no condition for {slot!r}"


def _of_items(spec: TransactionSpec, frames: FrameRules, sql: SqlRules) -> _Problems:
    if spec.plan != "items":
        return
    if spec.items not in spec.ask or frames.spec.frames[spec.task].items != spec.items:
        yield "items", "name the slot that the frame has under `items`, and list it under `ask`"
    for key, lookup, columns in (
        ("menu", spec.menu, ITEM_COLUMNS),
        ("options", spec.options, OPTION_COLUMNS),
    ):
        if lookup in sql.lookups and (lacking := set(columns) - _columns(sql.lookups[str(lookup)])):
            yield key, f"the look-up {lookup} needs a column named {min(lacking)!r}"
        elif lookup not in sql.lookups and (lookup or key == "menu"):
            yield key, f"sql.yaml has no look-up named {lookup!r}"


def _columns(lookup: Lookup) -> set[str]:
    return {re.split(r"[ .]", one.sql)[-1].strip('"').lower() for one in lookup.select}


def _of_form(
    name: str, spec: TransactionSpec, dialog: DialogFile, frames: FrameRules, wording: Wording
) -> _Problems:
    if not frames.is_sticky(spec.task):
        yield "task", f"the frame {spec.task!r} needs `sticky: true`"
    if (first := dialog.form_at(spec.task)) != name:
        yield "task", f"the transaction {first} has this frame already"
    for slot in spec.verbatim:
        if slot not in spec.ask:
            yield "verbatim", f"{slot!r} is not among the slots under `ask`"
    heard = {case.slot for case in frames.cases[spec.task]} | {*spec.verbatim, *spec.defaults}
    for slot in (*spec.collected, *spec.claim):
        if slot not in heard and frames.slots[slot].type not in ("text", *CONTACT_TYPES):
            yield "ask", f"no case of the frame {spec.task!r} fills {slot!r}, so no caller could give it"
        if f"ask_{slot}" not in wording.phrases:
            yield "ask", f"wording.yaml has no phrase 'ask_{slot}'"


def _of_diary(spec: TransactionSpec, frames: FrameRules, sql: SqlRules) -> _Problems:
    if (spec.plan == "slots") != bool(spec.diary) or (spec.diary and "_offer" not in frames.slots):
        yield "plan", "the plan `slots` goes with the key `diary`, in diary.yaml"
    if not (diary := spec.diary):
        return
    if diary.lookup not in sql.lookups:
        yield "diary", f"sql.yaml has no look-up named {diary.lookup!r}"
        return
    columns = _columns(sql.lookups[diary.lookup])
    for slot in (*diary.within, *diary.by):
        if slot not in frames.slots:
            yield "diary", f"there is no slot named {slot!r}"
    when = ["hours"] if "hours" in columns else ["day", "clock"]
    for column in (*when, "capacity", *diary.within, *diary.by, *diary.services):
        if column not in columns:
            yield "diary", f"the look-up {diary.lookup} needs a column named {column!r}"


def _of_rows(spec: TransactionSpec, dialog: DialogFile, sql: SqlRules) -> _Problems:
    if spec is not dialog.on_rows:
        yield "plan", "only one transaction can have the plan `rows`"
    if not (dialog.identity and dialog.timetable and spec.price):
        yield "plan", "the plan `rows` needs its `price`, and the domain's `identity` and `timetable`"
    for key, lookup in (("price", spec.price), ("stock", spec.stock)):
        if lookup and lookup not in sql.lookups:
            yield key, f"sql.yaml has no look-up named {lookup!r}"
