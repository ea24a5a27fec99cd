"""Reads a draft's files as the line will, and reports what it makes of them. It is slow."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from callframe.domain.files import read_spec
from callframe.domain.folder import LINE_FILE, Folder
from callframe.domain.line_file import HIDDEN, ColumnEntry, LineFile, Source, TableEntry
from callframe.errors import CallframeError
from callframe.studio.line.review import ColumnReview, Review, Sample, SourceReview, TableReview
from callframe.studio.line.wording import KINDS, plainly
from callframe.tables.deriving.building import NOTHING_OPEN, read_listed
from callframe.tables.deriving.choices import ListedTable
from callframe.tables.deriving.closing import AS_SAID
from callframe.tables.deriving.copies import FAQ_COPY, FEED_COPY, current_file
from callframe.tables.deriving.derived import is_read, with_derived
from callframe.tables.deriving.diary.listing import count_free
from callframe.tables.deriving.diary.part import read_booked_table
from callframe.tables.deriving.doubts import doubts_of
from callframe.tables.deriving.findings import read_findings
from callframe.tables.deriving.identity_columns import NAME, fact_columns
from callframe.tables.deriving.inference import CellSample, infer
from callframe.tables.deriving.line_plan import A_KEY, TO_CLOSED, LinePlan
from callframe.tables.deriving.own_rows import A_PROOF
from callframe.tables.deriving.plan import CARDS, OwnerChoices, TablePlan
from callframe.tables.deriving.privacy import LOOKS_SECRET
from callframe.tables.deriving.several import plan_listed
from callframe.tables.deriving.transit import ReadFeed
from callframe.tables.deriving.vocabulary import read_vocabulary
from callframe.tables.faq import faq_sheet
from callframe.tables.reading.grid import Sheet, cell_text, column_key
from callframe.transit.expiry import expiry_warnings
from callframe.transit.network import Network

SAMPLE_ROWS = 4
MAX_NOTES = 10
MAX_ANSWERS = 300


def review_line(root: Path, language: str) -> Review:
    """A file that cannot be read is still listed, so that it can be replaced or removed."""
    line = read_spec([root / LINE_FILE], LineFile)
    review = Review(has_nothing_to_say=line.is_empty)
    review.tables = {name: TableReview(_file_of(entry)) for name, entry in line.tables.items()}
    review.faq, review.feed = (
        SourceReview(_file_of(one)) if one else None for one in (line.faq, line.transit)
    )
    try:
        if not line.is_empty:
            try:
                review.mistakes += read_findings(with_derived(Folder(root, language))).mistakes
            except CallframeError as error:
                review.has_nothing_to_say = NOTHING_OPEN in str(error)
                review.mistakes += [] if review.has_nothing_to_say else [str(error)]
        _review_tables(review, root, line, language)
        if line.faq and review.faq:
            review.answers = _review_faq(review.faq, root, line.faq)
        if line.transit and review.feed:
            _review_feed(review.feed, current_file(root, FEED_COPY, line.transit), language)
    except CallframeError as error:
        review.mistakes = review.mistakes or [str(error)]
    review.answers = list(dict.fromkeys([*line.answers.values(), *review.answers]))[:MAX_ANSWERS]
    review.mistakes = list(map(plainly, review.mistakes))
    return review


def read_sheets(root: Path, line: LineFile) -> dict[str, Sheet]:
    """Closed tables too, if they are at hand."""
    sheets = {}
    for name, entry in line.tables.items():
        try:
            sheets[name] = read_listed(root, name, entry, current_file(root, name, entry))
        except CallframeError:
            if is_read(root, name, line):
                raise
    return sheets


def _file_of(source: Source) -> str:
    return Path(source.origin).name if source.origin else "a database"


def _review_tables(review: Review, root: Path, line: LineFile, language: str) -> None:
    sheets = read_sheets(root, line)
    for name, sheet in sheets.items():
        table = review.tables[name]
        table.summary = f"{len(sheet.rows):,} row{'s' * (len(sheet.rows) != 1)}"
        table.columns = [ColumnReview(header, why_off="the table is private") for header in sheet.header]
        table.facts = _facts(sheet, language)
    read = {name: sheet for name, sheet in sheets.items() if is_read(root, name, line)}
    if line.is_related:
        plan, _ = plan_listed(root, line, read, [], language)
    else:
        plan = LinePlan(read, [], {})
        for name, entry in line.tables.items():
            table_as_listed = ListedTable(root, name, entry, sheets[name], is_copy=False)
            plan.plans[name], plan.sheets[name] = table_as_listed.plan(language), table_as_listed.sheet
    reasons = _reasons(root, line, sheets, language) if plan.closed else {}
    for name, table in review.tables.items():
        if line.book and name in line.apart:
            _review_slots(table, plan, name, line, language)
        elif name in plan.plans:
            _review_table(table, plan, name, line.tables[name], language)
        else:
            table.audience = "nobody"
        if name in plan.closed and reasons.get(name, AS_SAID) != AS_SAID:
            table.why_closed = reasons[name]
        notes = plan.sheets[name].notes if table.audience in ("anyone", "slots") else []  # they quote cells
        table.notes = list(map(plainly, [*table.notes, *notes][:MAX_NOTES]))


def _facts(sheet: Sheet, language: str) -> list[str]:
    """First and last names are one fact."""
    with suppress(CallframeError):
        if (joined := fact_columns(sheet, [NAME], language)[0].headers)[1:]:
            return [NAME, *(header for header in sheet.header if header not in joined)]
    return sheet.header


def _reasons(root: Path, line: LineFile, sheets: dict[str, Sheet], language: str) -> dict[str, str]:
    """Why tables would be closed if line.yaml did not say so."""
    undecided = {
        name: entry.model_copy(update={"open": None}) if name in sheets and not entry.open else entry
        for name, entry in line.tables.items()
    }
    with suppress(CallframeError):  # a closed table need not be fit to serve
        unsaid = line.model_copy(update={"tables": undecided, "identify": None})
        return plan_listed(root, unsaid, sheets, [], language)[0].closed
    return {}


def _review_table(table: TableReview, line: LinePlan, name: str, entry: TableEntry, language: str) -> None:
    plan, sheet, vocabulary = line.plans[name], line.sheets[name], read_vocabulary(language)
    table.audience = "own" if plan.private else "anyone"
    listed = {column_key(header): one for header, one in entry.columns.items()}
    linked = {one for link in line.named_links if link.table == name for one in link.headers}
    table.columns = [
        _column(plan, header, listed.get(column_key(header), ColumnEntry()), header in linked)
        for header in sheet.header
    ]
    for column in (column for column in table.columns if not column.kind):
        column.kind = infer(column.header, CellSample(sheet.cells(column.header)), vocabulary).kind
    if not plan.facets:
        table.pairs = [link.parent for link in line.served_links if link.table == name]
        return
    table.noun, table.name_column = plan.nouns[0], plan.name.header
    if not plan.private:
        rows = [list(map(cell_text, values)) for _, values in plan.rows[:SAMPLE_ROWS]]
        units = {
            facet.header: f", in {facet.said_unit}" for facet in plan.facets if facet.unit and facet.said_unit
        }
        said = {one.header: KINDS[one.kind] + units.get(one.header, "") for one in plan.columns}
        table.sample = Sample(list(said), rows, said)
        kinds = {header: one.kind for header, one in entry.columns.items() if one.kind}
        choices = OwnerChoices(entry.name_column, entry.row, kinds=kinds)
        doubts = doubts_of(plan, sheet, choices, "any", vocabulary)
        table.notes = [f"Please check: {doubt[0].lower()}{doubt[1:]}" for doubt in doubts]


def _column(plan: TablePlan, header: str, entry: ColumnEntry, is_link: bool) -> ColumnReview:
    served = next((one for one in plan.columns if one.header == header), None)
    why = plan.left_out.get(header, "").partition(";")[0]
    column = ColumnReview(header, served.kind if served else "", entry.name or "", entry.also)
    if entry.kind == HIDDEN and why != A_PROOF:
        column.why_off = "you hid it"
    elif not served and not is_link:
        column.why_off = "it only tells rows apart" if why in (A_KEY, "") else why
    column.is_fixed = why in (CARDS, A_PROOF, TO_CLOSED)
    column.is_secret = why == LOOKS_SECRET
    return column


def _review_slots(table: TableReview, plan: LinePlan, name: str, line: LineFile, language: str) -> None:
    assert line.book
    slots, roles = read_booked_table(plan, name, line.tables[name], line.book, language, line.timezone)
    table.audience, table.summary = "slots", f"Slots: {count_free(slots)}"
    table.columns = [ColumnReview(header, role) for header, role in roles.items()]
    table.sample.header = ["When", *slots.choices, "Free places"]
    for row in slots.rows[:SAMPLE_ROWS]:
        when = row.get("hours") or f"{row['day']} {row['clock'] // 100}:{row['clock'] % 100:02}"
        table.sample.rows.append(list(map(cell_text, [when, *row["choices"], row["capacity"]])))


def _review_faq(faq: SourceReview, root: Path, source: Source) -> list[str]:
    sheet = faq_sheet(read_listed(root, FAQ_COPY, source, current_file(root, FAQ_COPY, source)))
    answers = list(dict.fromkeys(sheet.column(1)))
    faq.summary = f"Questions: {len(sheet.rows):,}. Answers: {len(answers):,}"
    faq.sample = Sample(["Question", "Answer"], [cells for _, cells in sheet.rows[:SAMPLE_ROWS]])
    faq.notes = list(map(plainly, sheet.notes[:MAX_NOTES]))
    return answers


def _sample_routes(network: Network) -> Sample:
    """Each with the ends of its longest pattern, as they are said."""
    longest = {one.route.number: one for one in sorted(network.patterns, key=lambda one: len(one.stops))}
    rows = [
        [one.route.said, *(network.stops[one.stops[end]].said for end in (0, -1)), str(len(one.stops))]
        for _, one in sorted(longest.items())[:SAMPLE_ROWS]
    ]
    return Sample(["Route", "From", "To", "Stops"], rows)


def _review_feed(feed: SourceReview, path: Path, language: str) -> None:
    read = ReadFeed(path, language)
    feed.summary = " ".join(read.summary).removesuffix(".")
    feed.sample = _sample_routes(read.network)
    expiry = expiry_warnings(read.network, datetime.now(read.network.calendar.zone).date())
    feed.notes = list(map(plainly, [*expiry, *read.notes][:MAX_NOTES]))
