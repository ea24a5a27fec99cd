import json
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.errors import CallframeError
from callframe.learn.data.labelled import read_labelled

WANTED = [("to Montréal, please", ("flight", "airfare")), ("a seat", ("book(seat, meal)",))]


def read(folder, name, content):
    (folder / name).write_bytes(content.encode())
    return read_labelled(folder / name)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'text,intents\n"to Montréal, please",flight+airfare\na seat,"book(seat, meal)"\n'),
        (
            "a.CSV",
            "\ufeffWeek 3;;\r\nIntent; Text ;Notes\r\nflight, airfare;to Montréal, please;\r\n;;\r\n"
            "book(seat, meal);a  seat;x\r\n",
        ),
        (
            "a.tsv",
            "text\tintents\nto Montréal, please\t['flight', 'airfare']\n"
            "text\tintents\na seat\tbook(seat, meal)",
        ),
        (
            "a.jsonl",
            '{"text": "to Montréal, please", "intents": ["flight", "airfare"], "id": 1}\n\n'
            '{"Text": "a seat", "intent": "book(seat, meal)"}',
        ),
    ],
)
def test_the_same_lines_however_they_were_saved(tmp_path, name, content):
    assert [(line.text, line.intents) for line in read(tmp_path, name, content)] == WANTED


def test_each_kind_of_label_may_come_alone(tmp_path):
    records = [{"text": "hi", "intents": []}, {"text": "to rome", "tags": "O B-to"}, {"markup": "a /\nb /"}]
    lines = read(tmp_path, "a.jsonl", "\n".join(map(json.dumps, records)))
    assert [(line.intents, line.tags, line.markup) for line in lines] == [
        ((), None, None),
        (None, ("O", "B-to"), None),
        (None, None, "a /\nb /"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "hi"', "not JSON"),
        ('{"text": "hi", "label": "x"}', "no `intents`"),
        ('{"text": "hi", "intents": [" "]}', "no `intents`"),
        ('{"text": " ", "intents": ["x"]}', "no `text`"),
        ('{"text": 7, "intents": ["x"]}', "`text` must be a string"),
        ('{"text": "hi", "intents": [3]}', "`intents` must be a list of strings"),
        ('{"text": "hi", "intents": ["ask(x"]}', "a bracket has no partner"),
        ('{"text": "hi", "intents": ["x"], "intent": "y"}', "name the same thing"),
        ('{"text": "hi there", "tags": ["O"]}', "1 tags for 2 words"),
        ('{"text": "hi", "tags": ["city"]}', "'city' is not an IOB tag"),
        (json.dumps({"text": "a" * 5001, "intents": ["x"]}), "over the limit"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, cause):
    with pytest.raises(CallframeError, match=rf"a\.jsonl:2: .*{cause}.*first of 2 bad lines"):
        read(tmp_path, "a.jsonl", f'{{"text": "fine", "intents": ["x"]}}\n{line}\n{line}\n')


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("sentence,label\nhi,x\n", r"a\.csv:1: expected a header"),
        ('text,intents\n"two\nlines",x\nhi,x\nwell, hi,x\n', r"a\.csv:5: .*comma unquoted"),
        ("text,intents\n" + "hi,x\n" * 40 + "well, hi,x", r"a\.csv:42: there are more cells than columns"),
        ("text,intents\nhi,x\nhello,\n", r"a\.csv:3: there are no `intents`"),
        ("text,intents\n", "has no labelled sentences"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, content, problem):
    with pytest.raises(CallframeError, match=problem):
        read(tmp_path, "a.csv", content)


values = st.recursive(st.none() | st.integers() | st.text("OB-a (),+", max_size=6), st.lists, max_leaves=4)
records = st.dictionaries(st.sampled_from(["text", "intents", "tags", "markup"]), values).map(json.dumps)
tables = st.text('ab,;"\n\r\t(+\0', max_size=20).map("text,intents\n".__add__)


@given(st.tuples(st.just("a.jsonl"), records) | st.tuples(st.just("a.csv"), tables))
def test_any_file_is_read_or_refused_in_one_line(tmp_path_factory, file):
    try:
        lines = read(tmp_path_factory.mktemp("fuzz"), *file)
    except CallframeError as error:
        assert "\n" not in str(error)
    else:
        assert all(line.text or line.markup for line in lines)
        assert all(len(line.tags) == len(line.text.split()) for line in lines if line.tags)


@pytest.mark.parametrize("today", ["2027-03-14", "14/03/2027", "3/14/2027", "14 Mar 2027", 46460, 20270314])
def test_the_day_of_a_recorded_turn_is_read_as_a_cell_is(tmp_path, today):
    record = {"text": "hi", "nbest": [["hi", 0]], "today": today}
    (line,) = read(tmp_path, "a.jsonl", json.dumps(record))
    assert line.dialog_state.today == date(2027, 3, 14)


def test_a_workbook_says_which_sheet_lacked_the_header(tmp_path, capsys):
    book = openpyxl.Workbook()
    book.active.append(["text", "intents"])
    book.create_sheet("Guide").append(["Label", "each", "sentence"])
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(CallframeError, match="expected a header row"):
        read_labelled(tmp_path / "a.xlsx")
    assert "read the sheet 'Guide'; left out the others: Sheet" in capsys.readouterr().err
