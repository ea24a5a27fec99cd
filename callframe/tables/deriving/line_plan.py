"""Plans several tables together: which are closed, and what each one gains from its relatives."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from callframe.domain.cell_notation import CellStyle
from callframe.domain.line_file import ColumnEntry
from callframe.errors import CallframeError, DomainError
from callframe.tables.deriving.closing import closed_tables, paths_to
from callframe.tables.deriving.facets import slug_of
from callframe.tables.deriving.identity_columns import caller_keys
from callframe.tables.deriving.links import Link, StatedLinks, find_links, own_key, parent_rows
from callframe.tables.deriving.people import Sort, sort_named
from callframe.tables.deriving.plan import CALLER, OwnerChoices, TablePlan, plan_table
from callframe.tables.deriving.relation_words import is_named, noun_of, read_relations
from callframe.tables.deriving.totals import line_totals, summed
from callframe.tables.deriving.vocabulary import TableVocabulary, header_words
from callframe.tables.reading.grid import Sheet, column_key

ROW_KEY = "_row"  # a row's place, which links hold in place of the source's keys
A_KEY, TO_CLOSED = "it is a key", "it points to a closed table"


@dataclass(frozen=True)
class LineTable:
    """One table of a line, with what its owner says of it."""

    sheet: Sheet | None  # a closed table need not be read
    style: CellStyle = field(default_factory=CellStyle)
    choices: OwnerChoices = field(default_factory=OwnerChoices)
    open: bool | None = None
    links: StatedLinks = field(default_factory=dict)


@dataclass
class LinePlan:
    """Tables go by their names in line.yaml."""

    sheets: dict[str, Sheet]  # as they were read, closed ones too
    links: list[Link]
    closed: dict[str, str]  # why; those that an identified caller may hear are among `plans` as well
    plans: dict[str, TablePlan] = field(default_factory=dict)  # one that only pairs rows has no facets
    named_links: dict[Link, str] = field(default_factory=dict)  # the header that holds the parent's name
    tallies: dict[str, dict[str, str]] = field(default_factory=dict)  # by table and by child, their header
    totals: dict[str, str] = field(default_factory=dict)  # by table, the child whose lines were added up
    totalled: set[str] = field(default_factory=set)  # the lines that gained totals of their own

    @property
    def tables(self) -> dict[str, TablePlan]:
        """Those that callers can ask for."""
        return {name: plan for name, plan in self.plans.items() if plan.facets}

    @property
    def served_links(self) -> list[Link]:
        """A public row must not show which private one it points to."""
        links = (link for link in self.links if link.table in self.plans and link.parent in self.plans)
        return [
            link for link in links if self.plans[link.table].private or not self.plans[link.parent].private
        ]

    def link_key(self, link: Link) -> str:
        return f"_link_{[one for one in self.served_links if one.table == link.table].index(link) + 1}"

    def needed(self, name: str) -> list[str]:
        """The headers that a copy must have, for the line to be derived from it alone."""
        if name not in self.plans:
            return self.sheets[name].header
        keys = {header for link in self.links if link.table == name for header in link.headers}
        keys |= {header for link in self.links if link.parent == name for header in link.targets}
        keys |= {column.header for column in self.plans[name].columns}
        return [header for header in self.sheets[name].header if header in keys]


class TableError(CallframeError):
    def __init__(self, table: str, problem: str) -> None:
        super().__init__(f"{table}: {problem}")
        self.table = table


def plan_line(
    tables: Mapping[str, LineTable],
    vocabulary: TableVocabulary,
    own: str | None = None,
    apart: Collection[str] = (),
) -> LinePlan:
    """`own` is the table that callers are identified in. It and the rows that belong to it are private.

    The tables `apart` are only linked, since another part of the line serves them.
    """
    return _Planner(tables, vocabulary, own, apart).line


class _Planner:
    def __init__(
        self,
        tables: Mapping[str, LineTable],
        vocabulary: TableVocabulary,
        own: str | None,
        apart: Collection[str],
    ) -> None:
        self._tables, self._vocabulary, self._words = tables, vocabulary, read_relations(vocabulary.language)
        self._sheets = sheets = {name: table.sheet for name, table in tables.items() if table.sheet}
        self._own_keys = {name: own_key(sheet) for name, sheet in sheets.items()}
        links = find_links(sheets, {name: table.links for name, table in tables.items()}, vocabulary)
        self.line = line = LinePlan(sheets, links, {})
        self._bare: dict[str, TablePlan | None] = {}
        said = {name: table.open if table.sheet else False for name, table in tables.items()}
        said |= dict.fromkeys(apart, True)
        line.closed = closed_tables(
            sheets, said | ({own: False} if own else {}), links, self._sort, vocabulary
        )
        paths = paths_to(own, line.closed, links) if own in sheets and own else {}
        self._private = {name for name in paths if name in sheets}
        self._served = [
            name for name in sheets if name in self._private or name not in (*line.closed, *apart)
        ]
        self._rows = {link: parent_rows(link, sheets) for link in links if self._is_served(link)}
        self._started: set[str] = set()
        self._totals: dict[str, tuple[list[float | None], ColumnEntry] | None] = {}
        plans = {name: self._plan(name) for name in self._served}
        line.plans = {name: plan for name, plan in plans.items() if plan}
        if clash := [
            name for name, count in Counter(one.table for one in line.plans.values()).items() if count > 1
        ]:
            raise CallframeError(f"two tables would both be called {clash[0]}: rename one")
        self._add_keys({name: link for name, link in paths.items() if name in sheets})

    def _is_served(self, link: Link) -> bool:
        """A public row must not show which private one it points to."""
        is_hidden = link.parent in self._private and link.table not in self._private
        return link.table in self._served and link.parent in self._served and not is_hidden

    def _sort(self, name: str) -> Sort | None:
        """Of the rows, by their own columns. If none of those is public, they are private people's."""
        if not self._sheets[name].rows or not self._own_headers(name):
            return None
        try:
            plan = self._plan_sheet(name, self._own_sheet(name), self._choices(name))
        except TableError:
            return "private"
        return plan.sort if self._has_name(name) or self._number(name) else None

    # A table's own columns.

    def _number(self, name: str) -> str | None:
        """The header of the number that a row is known by, as an order is."""
        key = self._own_keys[name]
        is_numbered = is_named(self._words.numbered, noun_of(name, self._vocabulary))
        is_key = key and (
            is_named(self._words.key, key) or self._words.role(key) == noun_of(name, self._vocabulary)
        )
        return key if is_numbered and is_key and key not in self._link_headers(name) else None

    def _link_headers(self, name: str) -> set[str]:
        return {header for link in self.line.links if link.table == name for header in link.headers}

    def _keys(self, name: str) -> list[str]:
        """The headers whose cells mean nothing to a caller, unless the owner lists them."""
        sheet, choices = self._sheets[name], self._tables[name].choices
        wanted = {*choices.listed, *map(column_key, [*choices.include, *choices.kinds, choices.name or ""])}
        pointing = {header for key in sheet.foreign_keys for header in key.headers}
        targets = {header for link in self.line.links if link.parent == name for header in link.targets}

        def is_key(header: str) -> bool:
            is_id = is_named(self._words.key, header) and header_words(header)[-1] in self._words.idle_keys
            is_count = header in (*sheet.key, *targets) and all(map(str.isdecimal, sheet.cells(header)))
            return header in pointing or is_id or (is_count and not self._words.role(header))

        keys = (header for header in sheet.header if is_key(header) and column_key(header) not in wanted)
        addressed = (header for header in self._addressees(name) if column_key(header) not in wanted)
        hidden = {*keys, *addressed, *self._link_headers(name)} - {self._number(name)}
        return [header for header in sheet.header if header in hidden]

    def _addressees(self, name: str) -> list[str]:
        """The name on an open order's parcel is that of its closed customer."""
        closed, links = self.line.closed, self.line.links
        is_owned = name not in closed and any(link.table == name and link.parent in closed for link in links)
        return [one for one in self._sheets[name].header if is_owned and is_named(self._words.addressee, one)]

    def _own_headers(self, name: str) -> list[str]:
        keys = self._keys(name)
        return [header for header in self._sheets[name].header if header not in keys]

    def _own_sheet(self, name: str) -> Sheet:
        return _with_columns(self._sheets[name], self._own_headers(name), {})

    def _has_name(self, name: str) -> bool:
        noun = noun_of(name, self._vocabulary)
        headers = (" ".join(header_words(header)) for header in self._own_headers(name))
        return any(is_named(self._words.naming, header) or header == noun for header in headers)

    def _choices(self, name: str) -> OwnerChoices:
        choices, own = self._tables[name].choices, set(map(column_key, self._own_headers(name)))
        noun = noun_of(name, self._vocabulary)
        is_line = is_named(self._words.lines, noun) and bool(self._link_headers(name))
        says_what = self._vocabulary.names_things(name) and noun not in self._vocabulary.spec.collective
        is_parent = any(link.parent == name for link in self.line.links)
        firms = [one for one in self._own_headers(name) if is_named(self._words.firm_name, one)]
        has_person = any(
            self._vocabulary.hints(hint, one)
            for hint in ("last_name", "full_name")
            for one in self._own_headers(name)
            if one not in firms
        )
        is_opened_firm = (
            bool(self._tables[name].open and firms and all(self._sheets[name].cells(firms[0])))
            and not has_person
        )
        return replace(
            choices,
            name=choices.name or self._number(name),
            noun=choices.noun
            or (self._words.line_noun if is_line else noun if says_what or is_parent else None),
            of_firms=is_opened_firm or (is_parent and self._words.is_premises(noun)),
            exclude=[header for header in choices.exclude if column_key(header) in own],
            table=name,
        )

    def _plan_sheet(self, name: str, sheet: Sheet, choices: OwnerChoices) -> TablePlan:
        try:
            return plan_table(
                replace(sheet, foreign_keys=[]), self._tables[name].style, choices, self._vocabulary
            )
        except DomainError:
            raise
        except CallframeError as error:
            raise TableError(name, str(error)) from error

    # With those of its relatives.

    def _plan(self, name: str) -> TablePlan | None:
        """None for a table with nothing to tell and nothing to pair."""
        if name not in self._bare:
            self._started.add(name)
            self._bare[name] = self._widened(name)
        return self._bare[name]

    def _widened(self, name: str) -> TablePlan | None:
        sheet, links = self._sheets[name], [link for link in self._rows if link.table == name]
        filled = [header for header in self._own_headers(name) if any(sheet.cells(header))]
        if not filled:
            pairs = TablePlan(slug_of(name) or "rows", [], {}, [(line, ()) for line, _ in sheet.rows])
            pairs.private = name in self._private
            return pairs if len(links) > 1 and sheet.rows else None
        choices, added = self._choices(name), dict[str, tuple[list[str], ColumnEntry]]()
        hidden = set(map(column_key, self._tables[name].choices.exclude))
        for link in links:
            if hidden.isdisjoint(map(column_key, link.headers)) and (column := self._names(link)):
                self.line.named_links[link] = header = self._free(name, self._role(link), added)
                added[header] = column
        is_route = len({link.parent for link in links}) < len(links)  # it goes by both ends, not by one
        borrows = not (choices.name or self._has_name(name) or is_route)
        borrowed = self._borrowed_name(name, added) if borrows else None
        added |= self._from_children(name, added)
        is_line = any(self._number(link.parent) for link in links) and name not in self._private
        if is_line and not self._has_total(name) and (totals := self._line_totals(name)):
            added[self._words.total] = summed(totals[0], range(len(sheet.rows)), len(sheet.rows)), totals[1]
            self.line.totalled.add(name)
        is_record = (
            bool(self._number(name)) and name not in self.line.closed and bool(self._tables[name].open)
        )
        listed = {column_key(header): entry for header, (_, entry) in added.items()}
        own = (
            self._plan_sheet(name, self._own_sheet(name), choices)
            if added and not (borrowed or (is_route and not self._has_name(name)))
            else None
        )
        named_by = own.name.header if own and own.name.header in self._own_headers(name) else None
        choices = replace(
            choices,
            name=choices.name or borrowed or named_by,
            listed={**listed, **choices.listed},
            vouched=bool(borrowed) or is_record or name in self._private,
        )
        wide = _with_columns(
            sheet, self._own_headers(name), {one: cells for one, (cells, _) in added.items()}
        )
        plan = self._plan_sheet(name, wide, choices)
        plan.private = name in self._private
        plan.left_out |= self._unspoken(name)
        sheet.notes = wide.notes
        return plan

    def _unspoken(self, name: str) -> dict[str, str]:
        named = {header for link in self.line.named_links if link.table == name for header in link.headers}
        shut = {
            one
            for link in self.line.links
            if link.table == name and link not in self._rows
            for one in link.headers
        }
        return {
            header: TO_CLOSED if header in (*shut, *self._addressees(name)) else A_KEY
            for header in self._keys(name)
            if header not in named
        }

    def _role(self, link: Link) -> str:
        """A table's only link to another is called after that one, unless its header names some role."""
        noun = self._choices(link.parent).noun or noun_of(link.parent, self._vocabulary)
        role = self._words.role(link.headers[0]) if len(link.headers) == 1 else ""
        is_only = [one.parent for one in self._rows if one.table == link.table].count(link.parent) == 1
        is_role = role and (not is_only or link.parent == link.table or is_named(self._words.agent, role))
        if link.parent == link.table and sort_named(role, self._vocabulary) == "private":
            role = f"{role} {noun}"  # a category's parent is no person
        return (role if is_role else noun).capitalize()

    def _free(self, name: str, header: str, added: Mapping[str, object]) -> str:
        taken = set(map(column_key, [*self._own_headers(name), *added]))
        tries = (header, *(f"{header} {number}" for number in range(2, len(taken) + 3)))
        return next(one for one in tries if column_key(one) not in taken)

    def _names(self, link: Link) -> tuple[list[str], ColumnEntry] | None:
        """The names of the rows that a link points to."""
        if (
            link.parent in self._private
            and not self._number(link.parent)
            and not self._link_headers(link.parent)
        ):
            return None  # the caller's own name, on each of their rows
        is_circular = link.parent in self._started and link.parent not in self._bare
        if is_circular:
            parent = self._plan_sheet(link.parent, self._own_sheet(link.parent), self._choices(link.parent))
        elif not (found := self._plan(link.parent)) or not found.facets:
            return None
        else:
            parent = found
        cells = ["" if place is None else parent.row_names[place] for place in self._rows[link]]
        if link.targets == (parent.name.header,):  # a name that the parent lacks is a name still
            written = self._sheets[link.table].cells(link.headers[0])
            cells = [cell or own for cell, own in zip(cells, written, strict=True)]
        return cells, ColumnEntry(kind="code" if parent.name.kind == "code" else "category")

    def _borrowed_name(self, name: str, added: Mapping[str, tuple[list[str], ColumnEntry]]) -> str | None:
        """A line of an order goes by its product's name."""
        ranks = {header: (entry.kind != "code", len(set(cells))) for header, (cells, entry) in added.items()}
        return max(ranks, key=lambda header: ranks[header], default=None)

    def _from_children(
        self, name: str, added: Mapping[str, object]
    ) -> dict[str, tuple[list[str], ColumnEntry]]:
        """How many rows of each child point to a row, and what an order's lines come to."""
        columns: dict[str, tuple[list[str], ColumnEntry]] = {}
        count, incoming = len(self._sheets[name].rows), [link for link in self._rows if link.parent == name]
        for link in incoming:
            child = link.table
            is_only = [one.table for one in incoming].count(child) == 1 and child != name
            if not is_only or (child in self._private) != (name in self._private):
                continue
            counted = self._paired_with(link) or child
            tally = Counter(place for place, _ in self._distinct(link))
            noun = self._choices(counted).noun or noun_of(counted, self._vocabulary)
            header = self._free(name, f"{self._vocabulary.variants.plural(noun)} count", {**added, **columns})
            if self._own_headers(counted) and counted not in self.line.tallies.get(name, {}):
                self.line.tallies.setdefault(name, {})[counted] = header
                columns[header] = [str(tally[place]) for place in range(count)], ColumnEntry(kind="number")
            lacks_total = self._number(name) and not self._has_total(name) and name not in self.line.totals
            if lacks_total and (totals := self._line_totals(child)):
                columns[self._words.total] = summed(totals[0], self._rows[link], count), totals[1]
                self.line.totals[name] = child
        return columns

    def _has_total(self, name: str) -> bool:
        return any(is_named(self._words.line_total, one) for one in self._own_headers(name))

    def _line_totals(self, name: str) -> tuple[list[float | None], ColumnEntry] | None:
        sheet = self._sheets[name]
        if name not in self._totals and self._own_headers(name) and sheet.rows:
            # The rows are named by their places, so that no figure is taken for a name.
            sheet = _with_columns(
                sheet, self._own_headers(name), {ROW_KEY: [str(at) for at, _ in sheet.rows]}
            )
            lines = self._plan_sheet(name, sheet, replace(self._choices(name), vouched=True, name=ROW_KEY))
            unit = next((one.unit for one in lines.columns if one.kind == "money"), None)
            totals = line_totals(lines, self._words)
            self._totals[name] = (totals, ColumnEntry(kind="money", unit=unit)) if totals else None
        return self._totals.get(name)

    def _other_link(self, link: Link) -> Link | None:
        """Of a table that only pairs rows, or of an order's lines, which pair it with products."""
        others = [one for one in self._rows if one.table == link.table and one != link]
        pairs = len(others) == 1 and (not self._own_headers(link.table) or self._number(others[0].parent))
        return others[0] if pairs else None

    def _paired_with(self, link: Link) -> str | None:
        return other.parent if (other := self._other_link(link)) else None

    def _distinct(self, link: Link) -> set[tuple[int | None, int | None]]:
        """Each parent's row with each row that it is counted for, once."""
        other, places = self._other_link(link), self._rows[link]
        pairs = zip(places, self._rows[other] if other else range(len(places)), strict=True)
        return {pair for pair in pairs if pair[1] is not None}

    def _add_keys(self, paths: Mapping[str, Link | None]) -> None:
        line = self.line
        for plan in line.plans.values():
            plan.keys[ROW_KEY] = list(range(1, len(plan.rows) + 1))
        for link in line.served_links:
            places = self._rows[link]
            line.plans[link.table].keys[line.link_key(link)] = [
                None if at is None else at + 1 for at in places
            ]
        callers: dict[str, list[int | str | None]] = {}
        for name, path in paths.items():
            if path:
                callers[name] = [None if at is None else callers[path.parent][at] for at in self._rows[path]]
            else:
                callers[name] = [*caller_keys(self._sheets[name])]
            if name in line.plans:
                line.plans[name].keys[CALLER] = callers[name]


def _with_columns(sheet: Sheet, headers: list[str], added: Mapping[str, list[str]]) -> Sheet:
    columns = [*map(sheet.cells, headers), *added.values()]
    rows = [(line, [cells[at] for cells in columns]) for at, (line, _) in enumerate(sheet.rows)]
    return replace(sheet, header=[*headers, *added], rows=rows, notes=list(sheet.notes))
