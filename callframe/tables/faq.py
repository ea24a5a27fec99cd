"""Reads a domain's FAQ: a table with a row for each wording of a question."""

from dataclasses import dataclass, field
from pathlib import Path

from callframe.domain.folder import Folder
from callframe.errors import DomainError
from callframe.slu.faq.entries import FaqEntry
from callframe.tables.reading.grid import column_key, read_sheet, tidy

FAQ_FILE = "faq.csv"
COLUMNS = ("question", "answer")
MAX_WORDINGS = 5_000
MAX_QUESTION_CHARACTERS = 500
MAX_ANSWER_CHARACTERS = 3_000


@dataclass
class Faq:
    entries: list[FaqEntry] = field(default_factory=list)
    notes: list[DomainError] = field(default_factory=list)  # what was left out, and why

    @property
    def wordings(self) -> list[str]:
        return [wording for entry in self.entries for wording in entry.wordings]


def read_faq(folder: Folder) -> Faq:
    """Empty if the domain has none. Rows with the same answer are one entry."""
    files = folder.spoken_files(FAQ_FILE) or folder.shared_files(FAQ_FILE)
    return _read(files[-1]) if files else Faq()


def _read(path: Path) -> Faq:
    sheet = tidy(read_sheet(path))
    keys = [column_key(name) for name in sheet.header]
    if lacking := [name for name in COLUMNS if name not in keys]:
        raise DomainError(path, sheet.header_line, f"an FAQ needs a column named {lacking[0]!r}")
    if len(sheet.rows) > MAX_WORDINGS:
        raise DomainError(path, sheet.rows[MAX_WORDINGS][0], f"an FAQ has at most {MAX_WORDINGS:,} rows")
    wordings: dict[str, dict[str, None]] = {}
    first: dict[str, tuple[int, str]] = {}
    for line, cells in sheet.rows:
        question, answer = (cells[keys.index(name)] for name in COLUMNS)
        if len(question) > MAX_QUESTION_CHARACTERS:
            raise DomainError(path, line, f"the question is over {MAX_QUESTION_CHARACTERS:,} characters")
        if len(answer) > MAX_ANSWER_CHARACTERS:
            raise DomainError(path, line, f"the answer is over {MAX_ANSWER_CHARACTERS:,} characters")
        if not answer or not any(map(str.isalnum, question)):
            sheet.note(line, f"left out a row with no {'question' if answer else 'answer'}")
            continue
        earlier, its_answer = first.setdefault(question.casefold(), (line, answer))
        if its_answer != answer:
            sheet.note(line, f"line {earlier} has the same question with another answer; reword one")
        wordings.setdefault(answer, {})[question] = None
    if not wordings:
        raise DomainError(path, sheet.header_line, "no row of the FAQ has both a question and an answer")
    return Faq([FaqEntry(answer, tuple(asked)) for answer, asked in wordings.items()], sheet.notes)
