"""Everything that a table's domain is derived from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ruamel.yaml import YAML

from callframe.domain.cell_notation import CellStyle, notation
from callframe.domain.files import read_text
from callframe.domain.folder import COMMON
from callframe.domain.line_file import ColumnEntry
from callframe.errors import CallframeError, DomainError
from callframe.slu.columns.spec import LIKE, QUESTION_SLOTS
from callframe.tables.csv_tables import NumberedRows, SchemaColumn, served_rows
from callframe.tables.deriving.ages import with_ages
from callframe.tables.deriving.facets import FIGURES, NAMED_KINDS, Facet, quoted, slug_of
from callframe.tables.deriving.inference import (
    KINDS,
    CellSample,
    InferredColumn,
    infer,
    is_technical,
    with_serving_prices,
)
from callframe.tables.deriving.nouns import nouns_of, route_columns
from callframe.tables.deriving.opening import count_on_arrivals, with_schedule
from callframe.tables.deriving.people import Sort
from callframe.tables.deriving.privacy import NOT_PUBLIC, PrivacyReview, review_columns
from callframe.tables.deriving.telling import choose_telling
from callframe.tables.deriving.vocabulary import TableVocabulary, header_words, listed
from callframe.tables.deriving.wording import give_words
from callframe.tables.reading.grid import Sheet, column_key
from callframe.tables.reading.numbers import is_inexact

NAMED, ROW_NUMBER = "named", "row_number"
CALLER = "_caller"  # of a private table: the key of the identified row that each row belongs to
WRITTEN = " as written"  # ends the name of the column that holds such cells as "from $110"
CARDS = "it holds card numbers, which are never served"
# Signals, and keys of a call's state.
_KEPT_NAMES = (NAMED, ROW_NUMBER, "follows", "noun", "task", "expected", "pending")


@dataclass(frozen=True)
class OwnerChoices:
    """What the owner says in place of what would be inferred."""

    name: str | None = None
    noun: str | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    kinds: Mapping[str, str] = field(default_factory=dict)
    listed: Mapping[str, ColumnEntry] = field(default_factory=dict)  # on in line.yaml, by `column_key`
    table: str | None = None  # its name in line.yaml
    opened: Sequence[str] = ()  # tables that would be closed
    vouched: bool = False  # whose rows these are is settled, so only what looks secret or private is off
    of_firms: bool = False  # its rows are firms or their premises, whatever they are called
    kept_slots: Sequence[str] = ()  # those of the line's transactions


@dataclass
class TablePlan:
    table: str
    columns: list[InferredColumn]
    left_out: dict[str, str]  # by header, why
    rows: NumberedRows
    facets: list[Facet] = field(default_factory=list)
    derived: dict[str, str] = field(default_factory=dict)  # more columns, and their definitions
    nouns: list[str] = field(default_factory=list)
    identity: str = ""
    of_people: bool = False
    sort: Sort | None = None  # the people whom the rows are, or belong to
    row_names: list[str] = field(default_factory=list)
    keys: dict[str, list[int | str | None]] = field(default_factory=dict)  # columns that only SQL sees
    written: dict[str, list[str]] = field(default_factory=dict)  # and those of figures that are not exact
    private: bool = False  # only the caller whose rows they are may hear them

    @property
    def name(self) -> Facet:
        return next(facet for facet in self.facets if facet.names_row)

    def served(self) -> tuple[list[str], NumberedRows]:
        """The header and the rows of its table."""
        more: dict[str, Sequence[Any]] = {**self.keys, **self.written}
        rows = [
            (line, (*values, *(cells[at] for cells in more.values())))
            for at, (line, values) in enumerate(self.rows)
        ]
        return [*(column.header for column in self.columns), *more], rows

    def derive(self, name: str, declared: str, sql: str) -> str:
        self.derived[name] = f"{quoted(name)} {declared} AS ({sql}) STORED"
        return quoted(name)


def plan_table(
    sheet: Sheet, style: CellStyle, choices: OwnerChoices, vocabulary: TableVocabulary
) -> TablePlan:
    if not sheet.rows and not choices.listed:
        raise DomainError(
            sheet.path, sheet.header_line, "there is no table here: it needs a header, and rows below it"
        )
    titles = [title for title in (sheet.name, sheet.path.name.partition(".")[0]) if title]
    if choices.table and choices.table not in map(slug_of, titles):
        titles.insert(0, choices.table)
    columns, left_out = _columns(sheet, choices, vocabulary)
    review = _review(sheet, columns, titles, choices, vocabulary)
    if choices.vouched:
        review.personal = {header: why for header, why in review.personal.items() if why != NOT_PUBLIC}
    columns, private = _allowed(columns, review, choices)
    choices = replace(choices, name=choices.name or review.name)
    left_out = {header: why for header in sheet.header if (why := (left_out | private).get(header))}
    if not columns:
        raise CallframeError(f"every column is left out: {'; '.join(map(': '.join, left_out.items()))}")
    full_name = None if choices.name else _full_name(columns, vocabulary)
    named = None if full_name else _name_column(columns, titles, choices, vocabulary)
    route = None if choices.name or not named else route_columns(columns, named, vocabulary)
    named = None if route else named
    if named and named.kind not in ("category", "code"):
        kind = "category" if named.kind in NAMED_KINDS else "code"
        columns[columns.index(named)] = named = replace(named, kind=kind, unit=None)
    rows = served_rows(sheet, [SchemaColumn(column.header, column.declared) for column in columns], style)
    table = next(filter(None, map(slug_of, [choices.table or "", *titles])), "rows")
    plan = TablePlan(table, columns, left_out, rows)
    plan.table, plan.of_people = plan.table.replace("sqlite_", ""), review.of_people
    plan.sort = review.sort
    for place, column in enumerate(columns):
        cells = dict.fromkeys(values[place] for _, values in rows)
        optional = any(cell in (None, 0) or str(cell).lower() in notation().nothing for cell in cells)
        plan.facets += _facets(plan, column, [cell for cell in cells if cell is not None], optional)
        texts = sheet.cells(column.header) if column.kind in FIGURES and None in cells else []
        if rough := set(filter(is_inexact, set(texts))):
            plan.written[key_of(column.header) + WRITTEN] = [text * (text in rough) for text in texts]
    if full_name:
        _join_names(plan, full_name, vocabulary)
    elif route:
        _name_by_route(plan, route, vocabulary)
    else:
        next(facet for facet in plan.facets if named and facet.header == named.header).names_row = True
        place = next(at for at, column in enumerate(columns) if column is named)
        plan.row_names = [str(values[place] or "") for _, values in rows]
    plan.name.unique = len(plan.name.values) == len(rows)
    plan.facets.sort(key=lambda facet: not facet.names_row)
    plan.facets = with_schedule(plan.facets, plan.derive, vocabulary)
    plan.facets = with_ages(plan.facets, plan.derive, vocabulary)
    count_on_arrivals(plan.facets, plan.derive, vocabulary)
    _name_slots(plan, choices.kept_slots)
    plan.nouns = nouns_of(choices.noun, titles, plan.facets, vocabulary)
    people = bool(full_name) or not set(plan.nouns[0].split()).isdisjoint(listed(vocabulary.spec.people))
    give_words(plan.facets, plan.nouns, people, vocabulary)
    plan.facets.sort(
        key=lambda facet: "side_time" in facet.senses
    )  # a show is at its start, whenever doors open
    _add_owners_words(plan, choices, vocabulary)
    _read_names(plan)
    choose_telling(plan.facets, len(plan.rows), vocabulary)
    return plan


def key_of(header: str) -> str:
    """The column's name in the database, where a quotation mark or a colon would mean something."""
    return re.sub(r"(?<!\w):(?=\w)", ": ", header.lower().replace('"', "″"))


def _columns(
    sheet: Sheet, choices: OwnerChoices, vocabulary: TableVocabulary
) -> tuple[list[InferredColumn], dict[str, str]]:
    keys = list(map(column_key, sheet.header))
    for given in (*choices.include, *choices.exclude, *choices.kinds, *filter(None, [choices.name])):
        if column_key(given) not in keys:
            if column_key(given) in map(column_key, sheet.hidden):
                if given in choices.exclude:
                    continue
                raise CallframeError(
                    f"the column {given!r} is hidden: unhide it in {sheet.path.name} to use it"
                )
            raise CallframeError(f"there is no column {given!r}: there are {', '.join(sheet.header)}")
    if unknown := set(choices.kinds.values()) - KINDS.keys():
        raise CallframeError(f"there is no kind {min(unknown)!r}: there are {', '.join(KINDS)}")
    kinds = {column_key(header): kind for header, kind in choices.kinds.items()}
    asked_for = {*kinds, *map(column_key, [*choices.include, choices.name or ""])}
    columns, left_out, guessed = [], {}, {}
    for place, (header, key) in enumerate(zip(sheet.header, keys, strict=True)):
        cells = CellSample(sheet.column(place))
        if key not in kinds and not choices.listed.get(key, ColumnEntry()).kind:
            guessed[header] = cells
        if key in map(column_key, choices.exclude):
            left_out[header] = "as you asked"
        elif not cells.counts and not (key in choices.listed and choices.listed[key].kind):
            left_out[header] = "it holds pictures or other files" if header in sheet.binary else "it is empty"
        elif key in choices.listed:
            columns.append(_as_listed(header, sheet.column(place), choices.listed[key], vocabulary))
        elif key not in asked_for and len(keys) > 1 and is_technical(header, cells, vocabulary):
            left_out[header] = (
                f"it does not look meant for callers; --include {header!r} lets callers hear it"
            )
        else:
            columns.append(infer(header, cells, vocabulary, kinds.get(key)))
    return with_serving_prices(columns, guessed, vocabulary), left_out


def _as_listed(
    header: str, cells: list[str], entry: ColumnEntry, vocabulary: TableVocabulary
) -> InferredColumn:
    """What line.yaml says of a column holds, whatever its cells have become."""
    bare = [cell for cell in cells if re.fullmatch(r"[-\d., ]+", cell)]
    # One cell that is given a unit must not give it to all the others.
    is_bare = entry.kind in FIGURES and 2 * len(bare) >= sum(map(bool, cells))
    column = infer(header, CellSample(bare if is_bare else cells), vocabulary, entry.kind)
    kind = entry.kind or column.kind
    column = replace(column, label=" ".join(header_words(entry.name))) if entry.name else column
    return replace(column, kind=kind, unit=entry.unit if entry.unit and kind in FIGURES else column.unit)


def _add_owners_words(plan: TablePlan, choices: OwnerChoices, vocabulary: TableVocabulary) -> None:
    """Words for the naming column are words for a row."""
    for column in plan.columns:
        entry = choices.listed.get(column_key(column.header), ColumnEntry())
        key = key_of(column.header)
        facet = next((facet for facet in plan.facets if key in (facet.column, *facet.read_from)), plan.name)
        phrases = (" ".join(header_words(said)) for said in entry.also)
        forms = [form for phrase in phrases for form in (phrase, vocabulary.variants.plural(phrase))]
        for other in plan.facets if forms else ():  # the owner's word is this column's alone
            kept = {role: [one for one in said if one not in forms] for role, said in other.words.items()}
            other.words = other.words if other is facet else {role: one for role, one in kept.items() if one}
        if column.header == plan.name.header:
            plan.nouns = plan.nouns + forms
        elif forms:
            facet.words[LIKE] = [*forms, *facet.words.get(LIKE, [])]


def _review(
    sheet: Sheet,
    columns: list[InferredColumn],
    titles: list[str],
    choices: OwnerChoices,
    vocabulary: TableVocabulary,
) -> PrivacyReview:
    def naming(among: list[InferredColumn]) -> list[InferredColumn]:
        full_name = None if choices.name else _full_name(among, vocabulary)
        return full_name or [_name_column(among, titles, choices, vocabulary)]

    review = review_columns(
        sheet, columns, naming, [choices.noun or "", *titles], vocabulary, choices.of_firms
    )
    has_unlisted = any(column_key(column.header) not in choices.listed for column in columns)
    if choices.table and has_unlisted and (choices.listed or choices.exclude):
        # An unlisted column is judged among all the others too: a hidden one may show whose rows these are.
        bare = OwnerChoices(of_firms=choices.of_firms)
        whole = _review(sheet, _columns(sheet, bare, vocabulary)[0], titles, bare, vocabulary)
        review.personal = whole.personal | review.personal
    return review


def _allowed(
    columns: list[InferredColumn], review: PrivacyReview, choices: OwnerChoices
) -> tuple[list[InferredColumn], dict[str, str]]:
    """The columns that callers may hear, and why the others are left out."""
    wanted = set(map(column_key, [*choices.include, choices.name or ""]))
    kept, left_out = [], {}
    for column in columns:
        header, why = column.header, (review.personal | review.secret).get(column.header)
        if entry := choices.listed.get(column_key(header)):  # its owner has seen it, but its cells may change
            why = None if entry.public else review.secret.get(header)
        if header in review.cards:
            left_out[header] = CARDS
        elif why and column_key(header) not in wanted:
            left_out[header] = f"{why}; --include {header!r} lets callers hear it"
        elif entry:
            kept.append(replace(column, public=entry.public))
        else:
            # To turn on people's notes is not to publish a door code that one of them mentions.
            opted_in = column_key(header) in map(column_key, choices.include)
            kept.append(replace(column, public=opted_in and (header in review.secret or not why)))
    return kept, left_out


def _full_name(columns: list[InferredColumn], vocabulary: TableVocabulary) -> list[InferredColumn] | None:
    parts = [
        column
        for hint in ("first_name", "last_name")
        for column in columns
        if vocabulary.hints(hint, column.header)
    ]
    whole = any(
        column.label == vocabulary.spec.wordings.full_name or vocabulary.hints("full_name", column.header)
        for column in columns
    )
    return parts if len(parts) == 2 and not whole and parts[0].kind == "category" else None


def _name_column(
    columns: list[InferredColumn], titles: list[str], choices: OwnerChoices, vocabulary: TableVocabulary
) -> InferredColumn:
    subjects = {vocabulary.variants.singular(word) for title in titles for word in header_words(title)}

    def score(column: InferredColumn) -> float:
        if choices.name:
            return column_key(column.header) == column_key(choices.name)
        words = {vocabulary.variants.singular(word) for word in column.label.split()}
        of_subject = bool(words & subjects) and words <= subjects | set(listed(vocabulary.spec.no_noun))
        wording = (
            3 * vocabulary.hints("name", column.label)
            + 2 * of_subject
            + vocabulary.hints("naming", column.header)
        )
        plain = 0.5 * vocabulary.hints("full_name", column.header)
        fitness = {"category": 3, "text": 1.5, "place": 1.5, "list": 0.5, "code": 1}.get(column.kind, -3)
        first = next(other for other in columns if other.kind in NAMED_KINDS or other is columns[-1])
        surrogate = column.kind == "code" and vocabulary.hints("key", column.header)
        return wording + plain + fitness + 3 * column.distinct + 1.5 * (column is first) - 3 * surrogate

    return max(columns, key=score)


def _facets(plan: TablePlan, column: InferredColumn, values: list[object], optional: bool) -> Iterator[Facet]:
    key = key_of(column.header)
    sql = quoted(key)
    facet = Facet(key, column.kind, column.label, column.header, key, sql, values, optional, column.unit)

    def clock(name: str, start: int) -> Facet:
        texts = (str(value)[start : start + 5].replace(":", "") for value in values)
        figures = f"CAST(nullif(replace(substr({sql}, {start + 1}, 5), ':', ''), '') AS INTEGER)"
        compared = plan.derive(f"{key} {name or 'clock'}", "INTEGER", figures)
        times = [int(text) for text in texts if text]
        part = replace(facet, kind="time", sql=compared, values=times, optional=False, words={})
        part.runs_late = max(times, default=0) >= 2400
        return replace(part, slot=f"{key} {name}", label=name, header=name) if name else part

    if column.kind == "time":
        yield clock("", 0)
    elif column.kind == "datetime":
        yield replace(facet, kind="date", sql=plan.derive(f"{key} day", "TEXT", f"substr({sql}, 1, 10)"))
        if not values or any(
            str(value)[11:16] not in ("", "00:00") for value in values
        ):  # else they are days
            yield replace(clock("time", 11), header=f"{column.header} time")
    else:
        yield facet


def _join_names(plan: TablePlan, parts: list[InferredColumn], vocabulary: TableVocabulary) -> None:
    key = vocabulary.spec.wordings.full_name
    first, last = (f"coalesce({quoted(key_of(part.header))}, '')" for part in parts)
    sql = plan.derive(key, "TEXT COLLATE NOCASE", f"trim({first} || ' ' || {last})")
    places = [plan.columns.index(part) for part in parts]
    plan.row_names = [" ".join(str(row[place] or "") for place in places).strip() for _, row in plan.rows]
    names = dict.fromkeys(plan.row_names)
    plan.facets = [facet for facet in plan.facets if facet.header not in (part.header for part in parts)]
    plan.facets.append(Facet(key, "category", key, key, key, sql, list(names), names_row=True))


def _name_by_route(plan: TablePlan, ends: list[InferredColumn], vocabulary: TableVocabulary) -> None:
    """The name is only for the line to say. Callers give its two ends."""
    key, joiner = vocabulary.spec.wordings.full_name, vocabulary.spec.wordings.route
    first, last = (quoted(key_of(end.header)) for end in ends)
    sql = plan.derive(key, "TEXT COLLATE NOCASE", f"{first} || ' {joiner} ' || {last}")
    places = [plan.columns.index(end) for end in ends]
    plan.row_names = [f" {joiner} ".join(str(row[place]) for place in places) for _, row in plan.rows]
    names = dict.fromkeys(plan.row_names)
    plan.facets.append(Facet(key, "route", key, key, key, sql, list(names), names_row=True))


def engine_slots() -> set[str]:
    common = YAML(typ="safe", pure=True).load(read_text(COMMON / "frames.yaml"))["slots"]
    return {*common, *QUESTION_SLOTS, *_KEPT_NAMES}


def _name_slots(plan: TablePlan, kept: Sequence[str]) -> None:
    slots, slugs = {*engine_slots(), *kept}, set()
    for number, facet in enumerate(plan.facets, 1):
        if facet.names_row:
            # Its header names the slot of a chosen row, if it can.
            plan.identity = facet.column if facet.unique and facet.column not in slots else ROW_NUMBER
            facet.slot = NAMED
        else:
            facet.slot += f" {number}" * (facet.slot in slots)
        facet.slug = slug_of(facet.label) or slug_of(facet.slot) or "column"
        facet.slug += f"_{number}" * (facet.slug in slugs)
        slots.add(facet.slot)
        slugs.add(facet.slug)


def _read_names(plan: TablePlan) -> None:
    """Both ends of a journey know the places of either, so that no place is taken for the wrong end."""
    ends = [facet for sense in ("origin", "destination") for facet in plan.facets if sense in facet.senses]
    if len(ends) == 2:
        places = sorted(plan.facets.index(facet) for facet in ends)
        plan.facets[places[0]], plan.facets[places[1]] = ends
    for facet in plan.facets:
        if facet.kind in NAMED_KINDS:
            sources = ends if len(ends) == 2 and any(facet is end for end in ends) else [facet]
            facet.names_sql = (
                " UNION ".join(f"SELECT DISTINCT {one.sql} FROM {quoted(plan.table)}" for one in sources)
                + " ORDER BY 1"
            )
