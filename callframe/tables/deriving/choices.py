"""Plans a table as its entry in line.yaml says, and notes where the entry and the table differ."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from callframe.domain.files import mistake
from callframe.domain.folder import LINE_FILE
from callframe.domain.line_file import HIDDEN, TableEntry
from callframe.errors import CallframeError, DomainError
from callframe.tables.deriving.findings import Findings
from callframe.tables.deriving.inference import KINDS
from callframe.tables.deriving.plan import OwnerChoices, TablePlan, plan_table
from callframe.tables.deriving.vocabulary import header_words, read_vocabulary
from callframe.tables.reading.grid import Sheet, column_key


class ListedTable:
    def __init__(
        self, root: Path, name: str, entry: TableEntry, sheet: Sheet, is_copy: bool, alone: bool = True
    ) -> None:
        self._path, self._name, self._entry = root / LINE_FILE, name, entry
        self.findings = Findings()
        self._is_alone = alone  # among several tables, an entry lists only the exceptions
        self._check_entries()
        self._listed = {column_key(header): one for header, one in entry.columns.items()}
        hidden = [header for header, one in entry.columns.items() if one.kind == HIDDEN]
        present = set(map(column_key, (*sheet.header, *sheet.hidden)))
        absent = [header for header in entry.columns if column_key(header) not in present]
        self._unlisted = [
            header
            for place, header in enumerate(sheet.header)
            if column_key(header) not in self._listed and any(sheet.column(place))
        ]
        # A column that is not listed may be a hidden one under a new name.
        lost = [header for header in absent if header in hidden]
        self._held = self._unlisted if lost else []
        self._off = {column_key(header) for header in (*hidden, *self._held)}
        self._report_absent([one for one in absent if one not in lost or (self._held and not is_copy)], sheet)
        for header in self._held:
            self._note(f"{header!r} is off until it is listed here, as it may be the hidden {lost[0]!r}")
        self.sheet = replace(sheet, name=sheet.name or entry.table)

    def plan(self, language: str, kept_slots: tuple[str, ...] = ()) -> TablePlan:
        choices, vocabulary = self.choices(kept_slots), read_vocabulary(language)
        plan = self.located(lambda: plan_table(self.sheet, self._entry, choices, vocabulary))
        self.compare(plan)
        return plan

    def choices(self, kept_slots: tuple[str, ...]) -> OwnerChoices:
        entry, sheet = self._entry, self.sheet
        keys = set(map(column_key, sheet.header))
        if entry.name_column and column_key(entry.name_column) not in keys - self._off:
            problem = (
                f"rows cannot be named by {entry.name_column!r}, which is hidden or not in {sheet.path.name}"
            )
            raise self._mistake(problem, "name_column")
        return OwnerChoices(
            entry.name_column,
            entry.row,
            exclude=[header for header in sheet.header if column_key(header) in self._off],
            listed={key: one for key, one in self._listed.items() if one.kind != HIDDEN},
            table=self._name,
            kept_slots=kept_slots,
        )

    def compare(self, plan: TablePlan) -> None:
        """Notes the columns that are not served as the entry says."""
        entry, sheet = self._entry, self.sheet
        kinds = {column.header: column.kind for column in plan.columns}
        for header in (header for header in sheet.header if column_key(header) not in self._off):
            why, is_new = plan.left_out.get(header, "").partition(";")[0], header in self._unlisted
            if why and ((is_new and self._is_alone) or column_key(header) in self._listed):
                self._note(f"{header!r} is off: {why}", "columns", header)
            elif is_new and self._is_alone and entry.columns and header in kinds:
                self._note(f"{header!r} is not listed here, and is served as {kinds[header]}", "columns")

    def visible(self) -> Sheet:
        """Without the columns that are off."""
        sheet = self.sheet
        places = [place for place, header in enumerate(sheet.header) if column_key(header) not in self._off]
        rows = [(line, [cells[place] for place in places]) for line, cells in sheet.rows]
        return replace(sheet, header=[sheet.header[place] for place in places], rows=rows)

    def _check_entries(self) -> None:
        seen = set()
        for header, column in self._entry.columns.items():
            if column.kind not in (None, HIDDEN, *KINDS):
                problem = f"there is no kind {column.kind!r}: there are {', '.join([*KINDS, HIDDEN])}"
                raise self._mistake(problem, "columns", header, "kind")
            if wordless := [said for said in column.also if not header_words(said)]:
                raise self._mistake(f"{wordless[0]!r} has no word to say", "columns", header, "also")
            if column.name and not header_words(column.name):
                raise self._mistake(f"{column.name!r} has no word to say", "columns", header, "name")
            if column_key(header) in seen:
                raise self._mistake(f"the column {header!r} is listed twice", "columns", header)
            seen.add(column_key(header))

    def _report_absent(self, absent: list[str], sheet: Sheet) -> None:
        there = f"there are {', '.join(sheet.header) or 'none'}"
        errors = [self._mistake(f"there is no column {one!r}: {there}", "columns", one) for one in absent]
        if (
            errors
            and self._is_alone
            and not any(column_key(header) in self._listed for header in sheet.header)
        ):
            raise errors[0]  # it is another table, or one that is half saved
        self.findings.mistakes += map(str, errors)

    def located(self, plan: Callable[[], TablePlan]) -> TablePlan:
        try:
            return plan()
        except DomainError:
            raise
        except CallframeError as error:
            raise self._mistake(str(error), "columns") from error

    def _note(self, text: str, *keys: str) -> None:
        self.findings.notes.append(str(self._mistake(text, *keys)))

    def _mistake(self, problem: str, *keys: str) -> DomainError:
        return mistake([self._path], ["tables", self._name, *keys], problem)
