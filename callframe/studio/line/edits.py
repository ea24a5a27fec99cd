"""What each of the Line page's forms does to line.yaml. A form sends only the fields that were changed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from callframe.db.store.summaries import one_line
from callframe.domain.line_file import HIDDEN
from callframe.errors import CallframeError
from callframe.studio.line.drafts import question_of
from callframe.studio.line.keys import put, value_at
from callframe.studio.line.review import ColumnReview, Review
from callframe.studio.line.wording import spaced
from callframe.studio.line.yaml_text import Data
from callframe.tables.deriving.facets import slug_of
from callframe.tables.faq import question_key
from callframe.tables.reading.grid import column_key

MAX_TESTS = 200
_OF_HOURS = ("hours", "length", "every", "capacity", "staff")

Form = Mapping[str, str | list[str]]


@dataclass
class Edit:
    root: Path
    language: str
    data: Data  # the draft's keys, to be changed in place
    live: Data
    review: Review  # of the draft as the form showed it
    form: Form
    tests: list[str] = field(default_factory=list)

    def text(self, name: str) -> str:
        return one_line(str(self.form.get(name, "")))

    def items(self, name: str) -> list[str]:
        """Of boxes that are ticked, or of a field that is split by commas or lines."""
        given = self.form.get(name, [])
        return list(
            filter(None, map(one_line, re.split("[,\n]", given) if isinstance(given, str) else given))
        )

    def table(self, name: str) -> Data:
        if name not in self.review.tables:
            raise CallframeError(f"the line has no table {name!r}")
        return self.data["tables"][name]  # type: ignore[no-any-return]

    def copy(self, entry: Data, *names: str, suffix: str = "") -> None:
        """Sets each key from the field of its name, if that was changed."""
        for name in (name for name in names if name + suffix in self.form):
            put(entry, (name,), (self.items if name == "also" else self.text)(name + suffix))

    def rows(self, group: str, entries: Data) -> Iterator[tuple[str, Data, str]]:
        """Each row of a list of named things, old or new: its name, its keys and its fields' suffix."""
        old = list(entries.items())
        changed = [int(found[1]) for key in self.form if (found := re.search(rf"\.{group}(\d\d?)$", key))]
        for place in range(max([len(old) - 1, *changed]) + 1):
            suffix, (name, entry) = f".{group}{place}", old[place] if place < len(old) else ("", {})
            yield self.text(f"name{suffix}") if f"name{suffix}" in self.form else name, entry, suffix


def edit_table(edit: Edit) -> str:
    entry, table = edit.table(name := edit.text("table")), edit.review.tables[name]
    edit.copy(entry, "row", "name_column")
    if "open" in edit.form:
        entry["open"] = edit.text("open") == "yes"
    for place, column in enumerate(table.columns):
        if table.audience != "slots":
            _edit_column(edit, entry, column, f".{place}")
        elif role := edit.text(f"kind.{place}"):
            put(edit.data, ("book", "columns", column.header), role)
    return f"The table “{spaced(name)}” is saved in the draft."


def _edit_column(edit: Edit, table: Data, column: ColumnReview, suffix: str) -> None:
    """To list a column is to let callers hear it, so one that is off stays off by being `hidden`."""
    if column.is_fixed or not any(name + suffix in edit.form for name in ("kind", "name", "also", "heard")):
        return
    columns = table.setdefault("columns", {})
    header = next((one for one in columns if column_key(one) == column_key(column.header)), column.header)
    entry = columns.setdefault(header, {})
    edit.copy(entry, "kind", "name", "also", suffix=suffix)
    if edit.text(f"heard{suffix}") == "no" or (column.why_off and edit.text(f"heard{suffix}") != "yes"):
        entry["kind"] = HIDDEN
        entry.pop("public", None)
        if column_key(table.get("name_column", "")) == column_key(header):
            del table["name_column"]
    elif column.why_off:
        entry["kind"] = edit.text(f"kind{suffix}") or column.kind
        put(entry, ("public",), column.is_secret or None)
    elif not entry:
        entry["kind"] = column.kind


def remove(edit: Edit) -> str:
    data, what, name = edit.data, edit.text("what"), str(edit.form.get("name", ""))
    if what in ("faq", "transit"):
        data.pop(what, None)
    elif what == "answer":
        put(data, ("answers", name), None)
        edit.tests[:] = [test for test in edit.tests if question_of(test) != name]
    else:
        edit.table(name)
        put(data, ("tables", name), None)
        for key in ("book", "identify"):
            if value_at(data, (key, "table")) == name:
                del data[key]
        for entry in data.get("tables", {}).values():
            for header, parent in list(entry.get("links", {}).items()):
                if str(parent).partition(".")[0] == name:
                    put(entry, ("links", header), None)
    return "It is removed from the draft."


def edit_calls(edit: Edit) -> str:
    edit.copy(edit.data, "name", "greeting", "timezone")
    if "embed" in edit.form:
        put(edit.data, ("embed",), [one if "://" in one else f"https://{one}" for one in edit.items("embed")])
    departments: Data = {}
    for name, entry, suffix in edit.rows("department", edit.data.get("transfer", {})):
        edit.copy(entry, "to", "hours", "also", suffix=suffix)
        if name in departments and entry:
            raise CallframeError("give each department a name of its own")
        if "to" in entry:
            departments[name] = entry
        elif name:
            raise CallframeError(f"give {name} a number, or empty its name too to remove it")
    put(edit.data, ("transfer",), departments)
    return "The greeting and departments are saved in the draft."


def edit_bookings(edit: Edit) -> str:
    data, source = edit.data, edit.text("source")
    if source == "nothing":
        _release_sheet(data)
        data.pop("book", None)
    elif source == "hours":
        _start_diary(edit)
    elif source:
        edit.table(name := source.removeprefix("table:"))
        book_from_sheet(edit, name)
    if "book" in data:
        _edit_diary(edit, data["book"])
    return "Bookings are saved in the draft."


def book_from_sheet(edit: Edit, name: str) -> None:
    book = _start_diary(edit)
    edit.data["book"] = {"table": name} | {key: one for key, one in book.items() if key not in _OF_HOURS}
    edit.data["tables"][name].pop("open", None)


def _start_diary(edit: Edit) -> Data:
    """Under the name that it has had, or the times that are taken would be offered again."""
    was = edit.live.get("book") or edit.data.get("book")
    name = (was.get("diary") or was.get("table") or "slots") if was else slug_of(edit.root.name) or "slots"
    _release_sheet(edit.data)
    put(edit.data, ("book", "diary"), name)
    return edit.data["book"]  # type: ignore[no-any-return]


def _release_sheet(data: Data) -> None:
    """As a table it would tell who has each slot."""
    if name := data.get("book", {}).pop("table", None):
        data["book"].pop("columns", None)
        data["tables"][name]["open"] = False


def _edit_diary(edit: Edit, book: Data) -> None:
    edit.copy(book, "noun")
    for key in ("days_ahead", *(() if "table" in book else ("length", "capacity"))):
        if key in edit.form:
            put(book, (key,), int(said) if re.fullmatch("[0-9]{1,6}", said := edit.text(key)) else said)
    if "ask" in edit.form:
        book["ask"] = edit.items("ask")
    if "closed" in edit.form:
        spans = [re.split(" to ", one) for one in edit.items("closed")]
        put(book, ("closed",), [span if span[1:] else span[0] for span in spans])
    if "table" in book:
        return
    hours, by_name = book.get("hours", {}), {}
    old = {name: {"hours": one} for name, one in ({"": hours} if isinstance(hours, str) else hours).items()}
    for name, entry, suffix in edit.rows("diary", old):
        edit.copy(entry, "hours", suffix=suffix)
        if name in by_name and entry:
            raise CallframeError("give each row of hours a name of its own")
        if entry:
            by_name[name] = entry["hours"]
        elif name:
            raise CallframeError(f"give {name} hours, or empty the name too to remove them")
    if not by_name or ("" in by_name and len(by_name) > 1):
        raise CallframeError(
            "give hours such as Mon-Fri 9am-5pm, with a name for each row if there are several"
        )
    book["hours"] = by_name.get("", by_name)


def edit_identity(edit: Edit) -> str:
    old = edit.data.get("identify", {})
    name = edit.text("table") if "table" in edit.form else old.get("table")
    if not name:
        edit.data.pop("identify", None)
        return "Nobody has to identify in the draft."
    edit.table(name)["open"] = False
    old = old if old.get("table") == name else {"table": name, "by": []}
    if (field := f"by.{list(edit.review.tables).index(name)}") in edit.form:
        order = list(map(column_key, old["by"]))  # in which they are asked for
        order += map(column_key, edit.items(field))
        old["by"] = sorted(edit.items(field), key=lambda one: order.index(column_key(one)))
    if not (chosen := set(map(column_key, old["by"]))):
        raise CallframeError("tick the facts that callers prove who they are by")
    put(
        old,
        ("kinds",),
        {one: kind for one, kind in old.get("kinds", {}).items() if column_key(one) in chosen},
    )
    if column_key(old.get("caller_id", "")) not in chosen:
        old.pop("caller_id", None)
    edit.data["identify"] = old
    return "Who must identify is saved in the draft."


def fix_answer(edit: Edit, now: datetime) -> str:
    """`said` has the caller's turns, up to the one that was answered wrongly."""
    said, how, expected = edit.items("said"), edit.text("how"), edit.text("expected")
    if not said or len(edit.tests) >= MAX_TESTS:
        raise CallframeError(f"a test needs a question, and a draft can keep {MAX_TESTS} tests")
    if how == "answer":
        said, expected = said[-1:], edit.text("answer") or edit.text("known")
        answers = edit.data.get("answers", {}).items()
        others = {one: answer for one, answer in answers if question_key(one) != question_key(said[0])}
        edit.data["answers"] = others | {said[0]: expected}
    elif how == "word":
        _add_word(edit)
    if not expected:
        raise CallframeError("say what the answer should be")
    turns = [f"> {one.replace(' | ', ' ')}" for one in said]
    edit.tests[:] = [one for one in edit.tests if one.splitlines()[2:-1] != turns]
    lines = ["# Kept on the Line page.", f"today: {now:%Y-%m-%d %H:%M}", *turns, f"< {expected}"]
    edit.tests.append("\n".join([*lines, ""]))
    return "It is kept as a test." if how == "keep" else "The fix is in the draft, with a test. Try it again."


def _add_word(edit: Edit) -> None:
    columns = [(name, one) for name, table in edit.review.tables.items() for one in table.columns]
    chosen = (pair for pair in columns if f"{pair[0]}:{pair[1].header}" == edit.text("column"))
    name, column = next(chosen, ("", None))
    if not column or column.why_off or not edit.text("word"):
        raise CallframeError("give the word, and the column that it means")
    edit.form = {**edit.form, "also": [*column.also, edit.text("word")]}
    _edit_column(edit, edit.table(name), column, "")


def go_back(edit: Edit, version: Data) -> str:
    edit.data.clear()
    edit.data.update(version)
    edit.tests.clear()
    return "The draft is now that version. Callers get it when you publish."
