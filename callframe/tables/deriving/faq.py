"""Tells a sheet of questions and answers from a table, and derives its part of a domain."""

from pathlib import Path

from callframe.errors import DomainError
from callframe.tables.deriving.copies import csv_text, replace_text
from callframe.tables.deriving.templates import template
from callframe.tables.deriving.vocabulary import TEMPLATES
from callframe.tables.reading.grid import Sheet, column_key

FAQ_FILE, FAQ_COLUMNS = "faq.csv", ("question", "answer")
_ALONE = TEMPLATES / "faq"


def is_faq(sheet: Sheet) -> bool:
    return set(FAQ_COLUMNS) <= set(map(column_key, sheet.header))


def read_faq(sheet: Sheet) -> Sheet:
    """Its two columns, in the rows that have both."""
    if not is_faq(sheet):
        raise DomainError(
            sheet.path, sheet.header_line, f"an FAQ needs the columns {' and '.join(FAQ_COLUMNS)}"
        )
    places = [list(map(column_key, sheet.header)).index(name) for name in FAQ_COLUMNS]
    faq = Sheet(sheet.path, sheet.header_line, list(FAQ_COLUMNS), [], sheet.name, notes=list(sheet.notes))
    for line, cells in sheet.rows:
        pair = [cells[place] for place in places]
        if all(pair):
            faq.rows.append((line, pair))
        else:
            faq.note(line, f"left out a row with no {FAQ_COLUMNS[pair.index('')]}")
    if not faq.rows:
        raise DomainError(sheet.path, sheet.header_line, "no row has both a question and an answer")
    return faq


def write_faq(target: Path, faq: Sheet) -> None:
    replace_text(target / FAQ_FILE, csv_text([faq.header, *(cells for _, cells in faq.rows)]))


def write_faq_domain(target: Path, faq: Sheet, title: str, language: str) -> None:
    """The least that a domain needs, for a line with no table."""
    by_answer = {answer: question for _, (question, answer) in reversed(faq.rows)}
    questions = list(reversed(by_answer.values()))
    for part in (_ALONE, _ALONE / "data", _ALONE / language):
        for path in part.glob("*.jinja"):
            text = template(path.relative_to(TEMPLATES).as_posix()).render(title=title, questions=questions)
            replace_text(target / path.relative_to(_ALONE).with_suffix(""), text)
