"""Finds the columns that say when a row is open, and makes one schedule of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from callframe.domain.cell_notation import notation, whole_words
from callframe.domain.hours.parser import (
    AFTER_SCOPE,
    NEXT_COLUMN,
    is_shut_down,
    named_days,
    read_schedule,
)
from callframe.tables.deriving.facets import Facet, quoted
from callframe.tables.deriving.vocabulary import TableVocabulary, finds

SCHEDULE = "schedule text"  # the derived column
MIN_DAYS_LISTED = 5  # with columns for fewer, the other days are not known to be closed
MIN_NIGHT_GAP = 600  # as HHMM: an arrival this much earlier in the day is the next day's, and no time zone's

Derive = Callable[[str, str, str], str]  # adds a column with this name, type and SQL, and gives its name


def with_schedule(facets: Sequence[Facet], derive: Derive, vocabulary: TableVocabulary) -> list[Facet]:
    """Four facets take the columns' place: when it is open, on which day, and when it opens and closes."""
    words, sources = notation().hours, list(_sources(facets))
    plain = [source for source in sources if not source[0]][:1]
    sources = plain + [source for source in sources if named_days(source[0])] if plain else sources
    if not sources:
        return list(facets)
    used = [facet for *_, parts in sources for facet in parts]
    weekdays = [facet for facet in facets if facet.kind == "weekday"]
    off = [facet for facet in weekdays if finds(words.days_off, facet.header)][:1]
    days = [facet for facet in weekdays if facet not in off and not _scope_of(facet.header, words.days)]
    days = days[: len(plain)]
    lines = [
        _line(
            sql_text(scope) if scope or not days else f"coalesce({days[0].sql}, '')", f"coalesce({sql}, '')"
        )
        for scope, sql, _ in sources
    ]
    listed = {day for scope, *_ in sources for day in named_days(scope)}
    lines += [_line("''", "''")] * (0 < len(listed) < MIN_DAYS_LISTED and not plain)
    lines += [f"coalesce({_line(facet.sql, sql_text(words.closed.partition('|')[0]))}, '')" for facet in off]
    lines += _notices(facets)
    sql = derive(SCHEDULE, "TEXT", " || ".join(lines))
    labels = vocabulary.spec.opening
    parts = [
        Facet(labels[role], kind, labels[role], labels[role], SCHEDULE, sql, form="opening", opening=role)
        for role, kind in (("at", "hours"), ("day", "date"), ("opens", "time"), ("closes", "time"))
    ]
    parts[0].header = used[0].header if plain and used[0].kind == "hours" else parts[0].header
    parts[2].values, parts[3].values = [500, 1400], [1300, 2700]  # "opens at seven", "closes at seven"
    parts[0].read_from = [facet.column for facet in (*used, *days, *off)]
    if any(facet.kind == "date" for facet in facets) and not (days or listed or _names_days(used)):
        del parts[1]  # the hours are those of the row's own date
    if vocabulary.hints("session", parts[0].header):  # "classes after six" is about when they start
        parts.insert(0, parts.pop(-2))
    others = [facet for facet in facets if facet not in (*used, *days, *off)]
    others = [replace(facet, kind="text") if facet.kind == "hours" else facet for facet in others]
    place = min(facets.index(used[0]), len(others))
    return [*others[:place], *parts, *others[place:]]


def count_on_arrivals(facets: Sequence[Facet], derive: Derive, vocabulary: TableVocabulary) -> None:
    """What leaves at 23:40 and arrives at 00:25 is not the earliest to arrive."""
    times = [facet for facet in facets if facet.kind == "time" and facet.slot == facet.column]
    ends = [facet for facet in times if vocabulary.hints("ending", facet.header)]
    start = next((facet for facet in times if facet not in ends), None)
    for end in ends if start else ():
        assert start
        late = f"{end.sql} + 2400 * coalesce({end.sql} + {MIN_NIGHT_GAP} < {start.sql}, 0)"
        end.sql, end.runs_late = derive(f"{end.slot} late", "INTEGER", late), True


def _sources(facets: Sequence[Facet]) -> Iterator[tuple[str, str, list[Facet]]]:
    """What each column or pair of them is for, such as "Monday", with the SQL of its text."""
    words = notation().hours
    times = [facet for facet in facets if facet.kind == "time" and facet.slot == facet.column]
    closing = {_scope_of(one.header, words.closing): one for one in times if finds(words.closing, one.header)}
    for facet in (facet for facet in facets if not facet.names_row):
        scope = _scope_of(facet.header, words.opening)
        if facet.kind == "hours":
            yield scope, facet.sql, [facet]
        elif facet in times and finds(words.opening, facet.header) and closing.get(scope, facet) is not facet:
            yield (
                scope,
                f"{quoted(facet.column)} || '-' || {quoted(closing[scope].column)}",
                [facet, closing[scope]],
            )


def _scope_of(header: str, more: str) -> str:
    plain = whole_words(f"{more}|{notation().hours.plain}")
    return " ".join(plain.sub("", header.replace("_", " ")).split()).strip(" ():-")


def _names_days(facets: Sequence[Facet]) -> bool:
    schedules = (read_schedule(str(value)) for facet in facets for value in facet.values[:100])
    return any(rule.days for schedule in schedules for rule in schedule.rules)


def _notices(facets: Sequence[Facet]) -> Iterator[str]:
    """Owners write "Closed for repairs" in place of the phone number, or under "Status"."""
    for facet in facets:
        is_read = facet.kind in ("phone", "contact") or finds(notation().hours.notices, facet.header)
        if is_read and (found := [sql_text(text) for text in map(str, facet.values) if is_shut_down(text)]):
            line = _line("''", facet.sql)
            yield f"CASE WHEN {facet.sql} IN ({', '.join(found)}) THEN {line} ELSE '' END"


def _line(scope: str, hours: str) -> str:
    return f"{scope} || char({ord(AFTER_SCOPE)}) || {hours} || char({ord(NEXT_COLUMN)})"


def sql_text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"
