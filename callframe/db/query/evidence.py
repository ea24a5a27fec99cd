"""Conditions on a table's columns, in three values: true, false, and null where the cells do not say.

SQL has this for numbers and dates already. Words need more: "may contain nuts" is not equal to "nuts", nor is
"wheat" to "gluten", and neither is a no.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import ConfigDict

from callframe.db.query.claims import (
    CellClaim,
    allergen_names,
    clauses_of,
    fits_all,
    read_claim,
    read_header,
    related_allergens,
)
from callframe.db.query.rules import COLUMN
from callframe.domain.cell_notation import notation, whole_words
from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import Folder
from callframe.domain.spans import Name
from callframe.slu.columns.spec import SOME, ColumnSlot
from callframe.slu.semantics.frames import SlotValue

MAX_VALUES_IN_CONDITION = 200  # with more in doubt than this, no row of the column is a sure no

SpokenNames = Mapping[str, Sequence[Name]]
ToSql = Callable[[SlotValue], str | None]


class _Columns(Spec):
    model_config = ConfigDict(extra="ignore")

    columns: dict[str, ColumnSlot] = {}


@dataclass
class _CellValues:
    """A column's values, by what each says of the one that was asked for."""

    same: list[str] = field(default_factory=list)  # "contains eggs" for "egg"
    unclear: list[str] = field(default_factory=list)
    denying: list[str] = field(default_factory=list)
    misleading: list[str] = field(default_factory=list)  # they hold the words, and do not affirm them
    complete: bool = True  # a cell with none of these is a no


def read_evidence(folder: Folder, heard: SpokenNames) -> "CellEvidence":
    return CellEvidence(read_spec(folder.shared_files("frames.yaml"), _Columns).columns, heard)


class CellEvidence:
    def __init__(self, columns: Mapping[str, ColumnSlot], heard: SpokenNames) -> None:
        self.column_slots = columns
        self.columns = {slot: column for slot, column in columns.items() if not column.names_row}
        self._values = {
            slot: list(dict.fromkeys(str(name.value) for name in heard[column.takes[0]]))
            for slot, column in self.columns.items()
            if column.type == "name" and column.takes and column.takes[0] in heard
        }
        self.of_allergens = {slot for slot, values in self._values.items() if _lists_allergens(values)}
        self.heard = self._with_allergens(heard)

    def condition(self, fill: SlotValue, match: str, to_sql: ToSql) -> str:
        """`match` is the domain's own SQL for the value, which knows only true and false."""
        column, cell = self.columns.get(fill.slot), COLUMN.search(match)
        if not column or not cell or column.ordered:
            return match
        found, asked = _CellValues(), read_claim(str(fill.value))
        inverted, elsewhere = False, list[str]()
        if column.type == "flag":
            header = read_header(fill.slot)
            found.complete = not header.hedged
            elsewhere = self._elsewhere(fill.slot, header, to_sql) if header.plain else []
        elif fill.slot in self._values and fill.kind == SOME:
            found = self._classified_for_any(fill.slot)
            match = f"{cell[0]} IS NOT NULL"
        elif fill.slot in self._values and fill.kind in column.concepts:
            # Callers say "gluten free" as one value where some cell does.
            inverted = asked.denies and asked.only_allergens and not column.prose
            asked = read_claim(" ".join(sorted(asked.allergens))) if inverted else asked
            match, found = "FALSE" if inverted else match, self._classified_for(fill, asked)
            is_about_allergens = column.joint or column.prose or fill.slot in self.of_allergens
            elsewhere = self._elsewhere(fill.slot, asked, to_sql) if is_about_allergens else []
        if found == _CellValues() and not elsewhere and match.startswith(cell[0]) and fill.kind != SOME:
            return match  # a bare comparison, which can use an index

        def holds(values: Iterable[str]) -> list[str]:
            return _holding(fill.slot, column, values, to_sql)

        if len(found.unclear) > MAX_VALUES_IN_CONDITION:
            found.unclear, found.denying, found.complete = [], [], False
        match += f" AND NOT {_any(holds(found.misleading))}" if found.misleading else ""
        cases = {
            "TRUE": [f"{cell[0]} IS NOT NULL AND {match}", *holds(found.same)],
            "NULL": [f"{cell[0]} IS NULL", *holds(found.unclear), *elsewhere],
            "FALSE": holds(found.denying),
        }
        whens = " ".join(f"WHEN {_any(tests)} THEN {value}" for value, tests in cases.items() if tests)
        return f"{'NOT ' * inverted}CASE {whens} ELSE {'FALSE' if found.complete else 'NULL'} END"

    def values_of(self, slot: str) -> list[str]:
        return self._values.get(slot, [])

    def bearing_on(self, fill: SlotValue) -> list[str]:
        """The slots whose cells can put this value in doubt, besides its own."""
        asked = read_claim(str(fill.value)) if fill.slot in self._values else read_header(fill.slot)
        return [other.slot for other in self._mentions(fill.slot, asked)]

    def _classified_for_any(self, slot: str) -> _CellValues:
        found = _CellValues()
        for value in self._values[slot]:
            if not (claim := read_claim(value)).plain and not self.columns[slot].prose:
                found.misleading.append(value)
            if claim.nothing:
                found.misleading.append(value)
                found.denying.append(value)
        found.complete = False
        return found

    def _classified_for(self, fill: SlotValue, asked: CellClaim) -> _CellValues:
        column, header = self.columns[fill.slot], read_header(fill.slot)
        is_list = column.joint or fill.slot in self.of_allergens
        related = related_allergens(asked.allergens) if is_list else set()
        strict = is_list and not asked.allergens.isdisjoint(allergen_names())
        found, unknown = _CellValues(complete=False), []
        for value in self._values[fill.slot]:
            if fits_all(value) and value != fill.value and not (fill.negated or column.prose or strict):
                found.same.append(value)  # "All levels" suits a beginner
                continue
            # Under "Free from" or "May contain", a cell means the header and its own words.
            text = value if header.plain or not is_list else f"{fill.slot} {value}"
            for claim in clauses_of(text) if column.prose else [read_claim(text)]:
                holds_words = bool(asked.words) and asked.words <= claim.words
                as_asked = (claim.hedged, claim.denials) == (asked.hedged, asked.denials)
                near = holds_words or claim.words < asked.words or not related.isdisjoint(claim.allergens)
                if holds_words and not as_asked:
                    found.misleading.append(value)
                if claim.nothing or (claim.denies and asked.plain and claim.words == asked.words):
                    found.denying += [value] * (not claim.nothing or is_list)
                elif as_asked and claim.words == asked.words:
                    found.same += [value] * (value != fill.value or is_list)
                    found.complete = True
                elif claim.hedged or (is_list and near and not claim.denies):
                    found.unclear += [value] * (near or not column.prose)
                    found.complete |= near and bool(claim.words)
                elif strict and not (claim.only_allergens and claim.plain):
                    unknown.append(value)
        # A column that never names a thing may not be keeping track of it, and prose lists nothing in full.
        found.complete = (
            (found.complete or not is_list) and not column.prose and (header.plain or not is_list)
        )
        if len(unknown) > MAX_VALUES_IN_CONDITION:
            found.complete = False
        found.unclear += unknown if found.complete else []
        return found

    def _elsewhere(self, slot: str, asked: CellClaim, to_sql: ToSql) -> list[str]:
        tests = ((other, to_sql(other)) for other in self._mentions(slot, asked))
        return [f"({sql}) IS NOT FALSE" if other.kind == SOME else sql for other, sql in tests if sql]

    def _mentions(self, slot: str, asked: CellClaim) -> Iterator[SlotValue]:
        """What other columns say of an allergen, such as "may contain nuts" among the notes."""
        if asked.allergens.isdisjoint(allergen_names()):
            return
        related = related_allergens(asked.allergens)

        def mentions(claim: CellClaim) -> bool:
            return not claim.denies and not related.isdisjoint(claim.allergens)

        for other, column in self.columns.items():
            header = read_header(other)
            if other != slot and column.type == "flag" and mentions(header):
                yield SlotValue(other, SOME, SOME)
            elif other != slot and other in self._values and not header.denies:
                for value in self._values[other]:
                    claims = clauses_of(value)
                    if any(map(mentions, claims)) or (mentions(header) and not claims[0].nothing):
                        yield SlotValue(other, column.takes[0], value)

    def _with_allergens(self, heard: SpokenNames) -> dict[str, Sequence[Name]]:
        """Callers ask about "gluten" where a table has only "wheat"."""
        result = dict(heard)
        for slot in self.of_allergens:
            whole, parts = self.columns[slot].takes[0], self.columns[slot].parts
            own = {name.spoken.lower() for name in heard[whole]}
            taken = {name.spoken.lower() for names in heard.values() for name in names}
            listed = frozenset(word for value in self._values[slot] for word in read_claim(value).allergens)
            near = related_allergens(listed)
            added = [
                Name(spoken, spoken)
                for name in sorted(allergen_names())
                for spoken in (name, f"{name}s")
                if spoken not in (own if name in near else taken)
            ]
            result[whole] = [*heard[whole], *added]
            if parts and parts in heard:  # "contain nuts" is a question, and no part of "may contain nuts"
                idle = whole_words(notation().claims.idle)
                result[parts] = [name for name in heard[parts] if not idle.search(name.spoken)]
        return result


def _lists_allergens(values: Sequence[str]) -> bool:
    claims = [claim for claim in map(read_claim, values[:MAX_VALUES_IN_CONDITION]) if claim.words]
    named = sum(claim.only_allergens and not claim.allergens.isdisjoint(allergen_names()) for claim in claims)
    return named > 0 and 2 * sum(claim.only_allergens or claim.hedged for claim in claims) > len(claims)


def _holding(slot: str, column: ColumnSlot, values: Iterable[str], to_sql: ToSql) -> list[str]:
    return [
        sql for value in dict.fromkeys(values) if (sql := to_sql(SlotValue(slot, column.takes[0], value)))
    ]


def _any(tests: list[str]) -> str:
    """Halved, since SQLite refuses a long chain."""
    if len(tests) < 3:
        return f"({' OR '.join(tests) or 'FALSE'})"
    return f"({_any(tests[: len(tests) // 2])} OR {_any(tests[len(tests) // 2 :])})"
