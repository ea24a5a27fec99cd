"""Derives an FAQ's part of a domain."""

from pathlib import Path

from callframe.tables.deriving.copies import csv_text, replace_text
from callframe.tables.deriving.templates import template
from callframe.tables.deriving.vocabulary import TEMPLATES
from callframe.tables.faq import FAQ_FILE
from callframe.tables.reading.grid import Sheet

_ALONE = TEMPLATES / "faq"


def write_faq(target: Path, faq: Sheet) -> None:
    replace_text(target / FAQ_FILE, csv_text([faq.header, *(cells for _, cells in faq.rows)]))


def write_faq_domain(target: Path, faq: Sheet | None, title: str, language: str) -> None:
    """The least that a domain needs, for a line with no table."""
    by_answer = {answer: question for _, (question, answer) in reversed(faq.rows if faq else [])}
    questions = list(reversed(by_answer.values()))
    for part in (_ALONE, _ALONE / "data", _ALONE / language):
        for path in part.glob("*.jinja"):
            text = template(path.relative_to(TEMPLATES).as_posix()).render(title=title, questions=questions)
            replace_text(target / path.relative_to(_ALONE).with_suffix(""), text)
