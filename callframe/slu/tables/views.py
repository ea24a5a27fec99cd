"""A clause as it looks from one table: each word keeps the meanings of the nearest table that knows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from callframe.domain.spans import Span
from callframe.slu.columns import cues
from callframe.slu.columns.spec import (
    AMOUNT,
    ASK,
    LIKE,
    MARKER,
    MAX_PLAIN_COUNT,
    NAME,
    STANDING,
    STOCK,
    TAGS,
    VERB,
    ColumnSlot,
)
from callframe.slu.semantics.mentions import AND
from callframe.slu.tables.spec import DIGITS, HOLDER, TableSpec

ELSEWHERE = "elsewhere"  # the meaning of words that only a table out of reach knows
FAR = 99
_TIMED = ("calendar", "weekday", "time")
_WHERE, _WHEN = "where", "when"


@dataclass(frozen=True)
class TableView:
    spans: list[Span]
    columns: dict[str, ColumnSlot]


class TableSchema:
    def __init__(self, tables: Mapping[str, TableSpec], columns: Mapping[str, ColumnSlot]) -> None:
        self.tables, self.columns = tables, {slot: one for slot, one in columns.items() if one.table}
        self.of_words = {one.words: slot for slot, one in self.columns.items() if one.words}
        named = [
            (slot, one)
            for slot, one in self.columns.items()
            if one.type == "name" and one.takes[:1] not in ([], [DIGITS])
        ]
        self.of_wholes = {one.takes[0]: slot for slot, one in named}
        self.of_parts = {one.parts: slot for slot, one in named if one.parts}
        self.of_concepts = self.of_words | self.of_wholes | self.of_parts
        self._usable = {table: self._columns_from(table) for table in tables}

    def table_of(self, slot: str) -> str:
        return str(self.columns[slot].table)

    def distance(self, start: str, end: str) -> int:
        relative = self.tables[start].relatives.get(end)
        return 0 if start == end else len(relative.way) if relative else FAR

    def speaking_of(self, span: Span, role: str) -> list[str]:
        """The tables whose rows these words are the noun, the verb or the question word for."""
        slots = (self.of_words.get(concept) for concept, value in span.meanings.items() if value == role)
        return [self.table_of(slot) for slot in slots if slot and self.columns[slot].names_row]

    def nouns_in(self, spans: Sequence[Span]) -> dict[int, str]:
        found = ((at, self.speaking_of(span, NAME)) for at, span in enumerate(spans))
        return {at: tables[0] for at, tables in found if tables}

    def stock_of(self, table: str) -> str | None:
        """Of a table that says how many of each thing a place has."""
        is_borrowed = table in self.tables and self.columns[self.tables[table].named].points_to
        own = (slot for slot, one in self.columns.items() if one.table == table and one.holds == STOCK)
        is_timed = any(one.table == table and one.type in _TIMED for one in self.columns.values())
        return next(own, None) if is_borrowed and not is_timed else None

    def names_row_of(self, span: Span, table: str) -> bool:
        return not span.meanings.keys().isdisjoint(self.columns[self.tables[table].named].takes)

    def with_numbers(self, spans: Sequence[Span]) -> list[Span]:
        """After "order", a number is that order's and no amount, whether or not there is such an order."""
        result = list(map(self._without_digits_if_dated, spans))
        for at, span in enumerate(spans[:-1]):
            for table in (*self.speaking_of(span, NAME), *self.speaking_of(span, MARKER)):
                name = self.columns[self.tables[table].named]
                links = (column for column in self.columns.values() if column.points_to == table)
                concepts = [concept for column in (name, *links) for concept in column.takes]
                if self.tables[table].numbered and (number := _number_in(spans[at + 1], concepts)):
                    result[at + 1] = replace(spans[at + 1], meanings=dict.fromkeys(concepts, number))
                    if table in self.speaking_of(span, MARKER):  # "on order" is otherwise about stock
                        result[at] = replace(
                            span, meanings={str(name.words): NAME, HOLDER: span.text, cues.NOUN: span.text}
                        )
        return result

    def _without_digits_if_dated(self, span: Span) -> Span:
        """Any digits may be a private order's number, but "from 1998" is a year."""
        dates = (name for one in self.columns.values() if one.type == "calendar" for name in one.takes)
        if DIGITS not in span.meanings or span.meanings.keys().isdisjoint(dates):
            return span
        return replace(span, meanings={name: one for name, one in span.meanings.items() if name != DIGITS})

    def view(self, table: str, spans: Sequence[Span], nouns: Mapping[int, str], tallies: bool) -> TableView:
        """`tallies` says that another table's rows are counted for each of this one's."""
        return _Viewer(self, table, self._usable[table], spans, nouns, tallies).view()

    def _columns_from(self, table: str) -> dict[str, ColumnSlot]:
        """A relative's name comes once: as the table's own column, or failing that as the relative's."""
        own = {slot: one for slot, one in self.columns.items() if one.table == table}
        name = self.tables[table].named
        own[name] = own[name].model_copy(update={"words": None})
        at_hand = {one.points_to for one in own.values()}
        for slot, one in self.columns.items():
            is_twin = one.points_to or (one.names_row and one.table in at_hand)
            is_plain = not is_twin and not one.opening and one.counts is None
            if one.table in self.tables[table].relatives and is_plain:
                own[slot] = one.model_copy(update={"names_row": False, "unique": False, "holds": None})
        return own


def _number_in(span: Span, concepts: Sequence[str]) -> str | None:
    """ "Order two" is no order's number, unless it is listed as one."""
    known = next((str(span.meanings[name]) for name in concepts if name in span.meanings), None)
    amount = span.meanings.get(AMOUNT, {})
    is_long = (
        amount.keys() == {"value"} and isinstance(amount["value"], int) and amount["value"] > MAX_PLAIN_COUNT
    )
    return known or (str(amount["value"]) if is_long else None)


class _Viewer:
    def __init__(
        self,
        schema: TableSchema,
        table: str,
        usable: Mapping[str, ColumnSlot],
        spans: Sequence[Span],
        nouns: Mapping[int, str],
        tallies: bool,
    ) -> None:
        self._tallies = tallies
        self._schema, self._table, self._usable, self._spans, self._nouns = (
            schema,
            table,
            usable,
            spans,
            nouns,
        )
        said = {concept for span in spans for concept in span.meanings}
        self._asks_who = any(schema.speaking_of(span, ASK) for span in spans)
        # In "where was it shipped", "shipped" does not ask for the date.
        self._is_timeless = (self._asks_who or _WHERE in said) and said.isdisjoint((_WHEN, AND))

    def view(self) -> TableView:
        spans, heard, focus = [], set[str](), self._table
        for at in range(len(self._spans)):
            focus = self._nouns.get(at, focus)
            kept = (
                self._of_noun(at) if at in self._nouns else self._nearest(at, self._nouns.get(at + 1, focus))
            )
            heard.update(kept.values())
            spans.append(self._with_only(at, kept))
        named = set(self._nouns.values())
        columns = {
            slot: one
            for slot, one in self._usable.items()
            if slot in heard
            or self._is_dated_by(one)
            or (one.counts is None and (one.table == self._table or (one.table in named and not one.parts)))
        }
        return TableView(spans, columns)

    def _is_dated_by(self, column: ColumnSlot) -> bool:
        """An order's lines have its dates, and a film has its screenings'. A product has not its orders'."""
        tables = self._schema.tables
        relative = tables[self._table].relatives.get(str(column.table))
        if relative is None or column.type not in _TIMED:
            return False
        if tables[str(column.table)].numbered:
            return not relative.many
        has_own = any(one.table == self._table and one.type in _TIMED for one in self._usable.values())
        return len(relative.way) == 1 and not has_own

    def _with_only(self, at: int, kept: Mapping[str, str]) -> Span:
        span, schema = self._spans[at], self._schema
        meanings = {
            name: one for name, one in span.meanings.items() if name in kept or name not in schema.of_concepts
        }
        named = (schema.columns[slot] for name, slot in kept.items() if name in schema.of_wholes)
        if span.words[1:] and any(
            one.points_to or (one.names_row and one.table != self._table) for one in named
        ):
            meanings.pop(STANDING, None)  # a relative's whole name is no guess, however plain its words
        if meanings.get(STANDING) == "loose" and self._is_led_to(at, kept):
            del meanings[STANDING]
        if at in self._nouns and self._nouns[at] != self._table:
            meanings.pop(cues.NOUN, None)
            meanings |= {} if kept else {cues.FILLER: span.text}  # whether it is explained is checked later
        elif not kept and any(
            span.meanings.get(words) == VERB or self._is_idle_date(at, words)
            for words in schema.of_words.keys() & span.meanings.keys()
        ):
            meanings |= {cues.FILLER: span.text} if self._is_passable(at) else {}
        has_sense = any(not name.endswith(":") for name in meanings)
        return replace(span, meanings=meanings if has_sense else {ELSEWHERE: span.text})

    def _is_led_to(self, at: int, kept: Mapping[str, str]) -> bool:
        """ "From Acme" and "that Acme sells" are about a relative, though that is not its whole name."""
        columns = (self._schema.columns[slot] for slot in kept.values())
        tables = {one.points_to or one.table for one in columns if one.points_to or one.names_row} - {
            self._table
        }
        doing = (
            table for span in self._spans[at + 1 : at + 2] for table in self._schema.speaking_of(span, VERB)
        )
        return bool(tables) and (
            not tables.isdisjoint(doing) or (at > 0 and HOLDER in self._spans[at - 1].meanings)
        )

    def _is_passable(self, at: int) -> bool:
        """A verb that only says how tables are related, as "supply" does."""
        span = self._spans[at]
        return bool(self._schema.speaking_of(span, VERB)) or any(
            self._is_idle_date(at, name) for name in span.meanings
        )

    def _is_idle_date(self, at: int, concept: str) -> bool:
        slot = self._schema.of_words.get(concept)
        is_date = slot is not None and self._schema.columns[slot].type == "calendar"
        after = self._spans[at + 1 :]
        is_dated = slot is not None and any(
            not one.meanings.keys().isdisjoint(self._schema.columns[slot].takes)
            for one in after[:2]
            if AMOUNT not in one.meanings
        )
        return (
            is_date
            and self._is_timeless
            and not is_dated
            and self._spans[at].meanings[concept] in (LIKE, VERB)
        )

    def _slots(self, at: int, concepts: Mapping[str, str]) -> dict[str, str]:
        found = ((name, concepts.get(name)) for name in self._spans[at].meanings)
        return {
            name: slot
            for name, slot in found
            if slot and slot in self._usable and name in self._usable[slot].concepts
        }

    def _of_noun(self, at: int) -> dict[str, str]:
        """Another table's noun is a column here, or says how many of those there are, or marks a name."""
        table, words = self._nouns[at], self._slots(at, self._schema.of_words)
        if table == self._table:
            return {}
        columns = {name: self._usable[slot] for name, slot in words.items()}
        before = [span for span in self._spans[:at] if cues.HOW_MANY not in span.meanings][-1:]
        counting = {
            AMOUNT,
            *[cues.DEGREE] * (cues.SEVERAL in self._spans[at].meanings),
        }  # not "the biggest order"
        is_counted = self._tallies or any(span.meanings.keys() & counting for span in before)
        beside = self._spans[max(at - 1, 0) : at + 2]
        is_marker = any(self._schema.names_row_of(span, table) for span in beside)
        relative = self._schema.tables[self._table].relatives.get(table)
        groups = any(
            span.meanings.keys() & {cues.APIECE, cues.WHICH} for span in self._spans[max(at - 1, 0) : at]
        )
        is_marker |= groups and relative is not None and (relative.paired or not relative.many)
        own = [name for name, one in columns.items() if one.table == self._table]
        for names in (
            [name for name in own if is_counted and columns[name].counts == table],
            [name for name in own if columns[name].counts is None and self._spans[at].meanings[name] == NAME],
            [name for name in words if is_marker and words[name] == self._schema.tables[table].named],
        ):
            if names:
                return {name: words[name] for name in names}
        return {}

    def _nearest(self, at: int, focus: str) -> dict[str, str]:
        schema, span = self._schema, self._spans[at]
        values = self._slots(at, schema.of_wholes)
        parts = self._slots(at, schema.of_parts)
        values = {name: slot for name, slot in values.items() if not self._repeats_link(at, slot)}
        called = self._nouns.get(at - 1)  # "the supplier Pavlova", though a product is called that too
        named = {
            name: slot for name, slot in (parts | values).items() if called and self._is_name_of(slot, called)
        }
        if named and not any(self._is_name_of(slot, str(called)) for slot in values.values()) and values:
            return named
        if values:
            tagged = (schema.columns[slot] for slot in values.values() if schema.columns[slot].holds == TAGS)
            kept = {*values.values(), *(schema.tables[str(one.table)].named for one in tagged)}
            parts = {name: slot for name, slot in parts.items() if slot in kept}
        elif not span.meanings.keys().isdisjoint(schema.of_wholes):
            parts = {name: slot for name, slot in parts.items() if schema.table_of(slot) == self._table}
        values |= {name: slot for name, slot in parts.items() if self._takes_parts(slot, focus)}
        words = {
            name: slot
            for name, slot in self._slots(at, schema.of_words).items()
            if self._is_meant(at, name, slot)
        }
        return self._of_nearest_table(values, focus) | self._of_nearest_table(words, focus)

    def _is_name_of(self, slot: str, table: str) -> bool:
        column = self._schema.columns[slot]
        return table == (column.points_to or (column.names_row and column.table))

    def _repeats_link(self, at: int, slot: str) -> bool:
        """A customer's name is also on the parcel, which is meant only if the caller speaks of that."""
        schema, span, column = self._schema, self._spans[at], self._usable[slot]
        fitting = (
            schema.columns[schema.of_wholes[name]] for name in span.meanings if name in schema.of_wholes
        )
        has_link = any(
            one.points_to not in (None, one.table) and one.table == column.table for one in fitting
        )
        is_spoken_of = any(one.meanings.get(column.words or "") == NAME for one in self._spans)
        if column.points_to == column.table:  # nor is a row's name that of its parent
            return not any((column.words or "") in one.meanings for one in self._spans[max(at - 1, 0) : at])
        return has_link and not (column.points_to or column.names_row or is_spoken_of)

    def _takes_parts(self, slot: str, focus: str) -> bool:
        column = self._schema.columns[slot]
        is_sort = self._schema.tables[str(column.table)].sorts
        return column.names_row or is_sort or column.table in (self._table, focus)

    def _is_meant(self, at: int, concept: str, slot: str) -> bool:
        column, span = self._schema.columns[slot], self._spans[at]
        role = span.meanings[concept]
        if column.counts is not None or self._is_idle_date(at, concept):
            return False
        if cues.TOTAL in span.meanings and (column.table != self._table or self._leads_to_figure(at, slot)):
            return False  # "total stock" and "total freight" are not about an order's total
        if column.ordered and role == VERB and self._schema.speaking_of(span, VERB):
            # "What has she written" is not about the year.
            said = (one.meanings for one in self._spans if one is not span)
            return any(one.get(concept) or not one.keys().isdisjoint(column.takes) for one in said)
        is_rival = column.table != self._table or (role == ASK and not column.points_to)
        if is_rival and self._table in self._schema.speaking_of(span, role):
            return False
        if column.points_to == column.table:
            return True  # "reports to" is all that tells a manager from an employee
        # "Do you sell it" does not ask who does.
        return (
            role != VERB
            or not (column.names_row or column.points_to)
            or (self._asks_who and not column.names_row)
        )

    def _leads_to_figure(self, at: int, slot: str) -> bool:
        following = self._spans[at + 1].meanings if at + 1 < len(self._spans) else {}
        named = (self._schema.of_words.get(name) for name, role in following.items() if role == NAME)
        columns = (self._schema.columns[one] for one in named if one and one != slot)
        return cues.HOW_MANY in following or any(
            one.type == "number" and one.counts is None for one in columns
        )

    def _of_nearest_table(self, slots: Mapping[str, str], focus: str) -> dict[str, str]:
        schema, tables = self._schema, {self._schema.table_of(slot) for slot in slots.values()}

        def rank(slot: str) -> tuple[int, int]:
            """ "Meat" is a category before it is a word of one product's name."""
            table = schema.table_of(slot)
            spec = schema.tables[table]
            is_sort = spec.sorts and schema.columns[slot].names_row and table != self._table
            if is_sort and spec.contents and spec.contents in tables - {self._table}:
                return schema.distance(focus, spec.contents) - 1, 0
            return schema.distance(focus, table), schema.distance(self._table, table)

        best = min(map(rank, slots.values()), default=None)
        return {name: slot for name, slot in slots.items() if rank(slot) == best}
