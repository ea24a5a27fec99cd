import pytest

from callframe.domain.folder import Folder
from callframe.errors import DomainError
from callframe.slu.faq.entries import FaqEntry
from callframe.tables.faq import read_faq


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "faq.csv").write_bytes(text.encode(encoding))
        return read_faq(Folder(tmp_path, "en"))

    return read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_rows_with_one_answer_are_one_entry(read, encoding):
    faq = read(
        'Topic;Answer;Question\r\na;"Café,\r\nupstairs.";Lunch?\r\nb;Café, upstairs.;Food?\r\n', encoding
    )
    assert faq.entries == [FaqEntry("Café, upstairs.", ("Lunch?", "Food?"))]


def test_what_is_left_out_or_in_conflict_is_noted(read):
    faq = read("question,answer\nOpen?,Yes.\nParking?,\nopen?,No.\n")
    assert [entry.answer for entry in faq.entries] == ["Yes.", "No."]
    assert [str(note).partition("faq.csv:")[2] for note in faq.notes] == [
        "3: left out a row with no answer",
        "4: line 2 has the same question with another answer; reword one",
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "needs a column named 'question'"),
        ("question,reply\nOpen?,Yes.\n", "needs a column named 'answer'"),
        ("question,answer\n", "no row of the FAQ"),
        ("question,answer\nOpen?,Yes.\nWhen?,Nine.\nDogs?,Yes, on leads.\n", ":4: .*comma unquoted"),
        (f"question,answer\nOpen?,{'yes ' * 800}\n", ":2: the answer is over 3,000"),
        ("question,answer\n" + "Open?,Yes.\n" * 5001, "at most 5,000 rows"),
    ],
    ids=range(6),
)
def test_a_mistake_is_named(read, text, problem):
    with pytest.raises(DomainError, match=problem):
        read(text)
