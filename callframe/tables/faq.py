"""Reads a domain's FAQ: a table with a row for each wording of a question."""

from dataclasses import dataclass, field

from callframe.domain.folder import Folder
from callframe.domain.line_file import MAX_ANSWER_CHARACTERS, MAX_QUESTION_CHARACTERS, read_line
from callframe.errors import DomainError
from callframe.slu.faq.entries import FaqEntry
from callframe.tables.reading.grid import Sheet, column_key, read_sheet, tidy

FAQ_FILE = "faq.csv"
COLUMNS = ("question", "answer")
MAX_WORDINGS = 5_000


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
    sheets = [faq_sheet(tidy(read_sheet(path))) for path in files]
    rows = [(question, answer) for sheet in sheets for _, (question, answer) in sheet.rows]
    answers = read_line(folder.root).answers if folder.is_line else {}
    replaced = set(map(question_key, answers))
    wordings: dict[str, dict[str, None]] = {}
    for question, answer in (
        *(row for row in rows if question_key(row[0]) not in replaced),
        *answers.items(),
    ):
        wordings.setdefault(answer, {})[question] = None
    entries = [FaqEntry(answer, tuple(asked)) for answer, asked in wordings.items()]
    return Faq(entries, [note for sheet in sheets for note in sheet.notes])


def question_key(question: str) -> str:
    """What the typed and the spoken form of a question share."""
    return "".join(filter(str.isalnum, question.casefold()))


def is_faq(sheet: Sheet) -> bool:
    return set(COLUMNS) <= set(map(column_key, sheet.header))


def faq_sheet(sheet: Sheet) -> Sheet:
    """The two columns, in the rows that have both."""
    path, keys = sheet.path, [column_key(name) for name in sheet.header]
    if lacking := [name for name in COLUMNS if name not in keys]:
        raise DomainError(path, sheet.header_line, f"an FAQ needs a column named {lacking[0]!r}")
    if len(sheet.rows) > MAX_WORDINGS:
        raise DomainError(path, sheet.rows[MAX_WORDINGS][0], f"an FAQ has at most {MAX_WORDINGS:,} rows")
    faq = Sheet(path, sheet.header_line, list(COLUMNS), [], sheet.name, notes=sheet.notes)
    first: dict[str, tuple[int, str]] = {}
    for line, cells in sheet.rows:
        question, answer = (cells[keys.index(name)] for name in COLUMNS)
        if len(question) > MAX_QUESTION_CHARACTERS:
            raise DomainError(path, line, f"the question is over {MAX_QUESTION_CHARACTERS:,} characters")
        if len(answer) > MAX_ANSWER_CHARACTERS:
            raise DomainError(path, line, f"the answer is over {MAX_ANSWER_CHARACTERS:,} characters")
        if not answer or not any(map(str.isalnum, question)):
            faq.note(line, f"left out a row with no {'question' if answer else 'answer'}")
            continue
        earlier, its_answer = first.setdefault(question.casefold(), (line, answer))
        if its_answer != answer:
            faq.note(line, f"line {earlier} has the same question with another answer; reword one")
        faq.rows.append((line, [question, answer]))
    if not faq.rows:
        raise DomainError(path, sheet.header_line, "no row of the FAQ has both a question and an answer")
    return faq
