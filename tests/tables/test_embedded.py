import csv
import gzip
import io
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.folder import Folder
from callframe.errors import CallframeError, DomainError
from callframe.tables.embedded import embedded_database
from callframe.tables.reading.grid import DELIMITERS
from callframe.util import decoding

SCHEMA = """-- A menu; it's short.
CREATE TABLE dish (id INTEGER PRIMARY KEY, dish_name TEXT DEFAULT ';', price REAL);
CREATE INDEX dish_by_name ON dish (lower(dish_name)); /* ; */
CREATE VIEW cheap AS SELECT * FROM dish WHERE price < 5
"""
HEADER = "id,dish_name,price\n"
DISHES = HEADER + '1,"Crêpe, plain",4.5\n2,,\n'
ROWS = [(1, "Crêpe, plain", 4.5), (2, "", None)]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    def build(files):
        data = tmp_path_factory.mktemp("domain") / "data"
        data.mkdir()
        for name, content in ({"schema.sql": SCHEMA} | files).items():
            (data / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return embedded_database(Folder(data.parent, "en"))

    return build


def query(path, sql="SELECT * FROM dish"):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


@pytest.mark.parametrize(
    "files",
    [
        {"dish.csv": DISHES},
        {"dish.csv.gz": gzip.compress(DISHES.encode())},
        {"Dish.CSV": DISHES, "._dish.csv": "junk", "~$dish.csv": "junk", "notes.txt": "junk"},
        {"dish.csv": "\ufeff" + DISHES.replace("\n", "\r\n")},
        {"dish.csv": DISHES.replace("\n", "\r").replace(" ", "\xa0")},
        {"dish.csv": "ID;Dish Name;Price\n1;Crêpe, plain;4.5\n;;\n\n2;;"},
        {"dish.csv": DISHES.encode("cp1252")},
        {"dish.csv": DISHES.encode("utf-16")},
        {"dish.csv": "Our menu\n\n" + DISHES + "Total,,4.5\n"},
        {"dish.csv": "id;dish_name;price\n1;Crêpe, plain;4,50 €\n2;;n/a\n;Total:;4,50\n"},
        {"dish.csv": "\nprice\tid\tdish_name\t\n4.50\t1.0\t Crêpe, plain \t\n\t2\t\t\n"},
    ],
)
def test_files_as_people_save_them_give_the_same_rows(build, files):
    assert query(build(files)) == ROWS


def test_views_indexes_and_statistics_are_built(build):
    path = build({"dish.csv": DISHES})
    assert query(path, "SELECT id FROM cheap") == [(1,)]
    assert query(path, "SELECT idx FROM sqlite_stat1") == [("dish_by_name",)]


def test_the_database_is_rebuilt_only_when_the_content_changes(build):
    first = build({"dish.csv": DISHES})
    assert build({"dish.csv": DISHES}) == first
    assert query(build({"dish.csv": DISHES + "3,Tea,2\n"}))[-1] == (3, "Tea", 2.0)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("", "1: the header lacks id; it must name id, dish_name, price"),
        ("id,dish_name\n", "1: .* lacks price"),
        ("id,dish_name,price,size\n", "1: .* unknown column 'size'"),
        ("id,dish_name,price,id\n", "1: .* has id twice"),
        (DISHES + "3,Tea\n", "4: the row has 2 cells and the header has 3"),
        (DISHES + HEADER, "4: the header is repeated"),
        (DISHES + "2,Tea,1\n", "4: UNIQUE constraint failed"),
        (DISHES + ",Tea,1\n", "4: id is a key"),
        (DISHES + '3,"Tea,1\n4,Pie,2\n', "4: not CSV"),
        (HEADER + '1,"two\nlines",1\n2.5,Tea,1\n', "4: id is '2.5': write a whole number"),
        (HEADER + "1,Tea,ask\n", "2: price is 'ask': write a number"),
        ("id,dish_name,price,\n1,Tea,2,50\n", "2: the row has a value in a column with no name"),
        ("id;dish_name;price\n1;Tea;1.250\n", "2: .* thousands or decimals"),
    ],
)
def test_mistakes_in_a_table_name_their_line(build, content, problem):
    with pytest.raises(DomainError, match=rf"dish\.csv:{problem}"):
        build({"dish.csv": content})


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({}, "schema.sql:2: the table dish has no file"),
        ({"dish.csv": DISHES, "dishes.csv": DISHES}, "dishes.csv:1: schema.sql has no table dishes"),
        ({"dish.csv": DISHES, "dish.csv.gz": b""}, "keep one of the two"),
        ({"dish.csv.gz": gzip.compress(DISHES.encode())[:-9]}, "cannot read .*dish.csv.gz"),
        ({"schema.sql": SCHEMA + ";\n\nCREATE TABEL x (y)"}, "schema.sql:7: .*syntax error"),
    ],
)
def test_mistakes_in_the_folder_name_their_file(build, files, problem):
    with pytest.raises(CallframeError, match=problem):
        build(files)


@pytest.mark.parametrize(
    "statement",
    [
        "ATTACH '{other}' AS other",
        "VACUUM INTO '{other}'",
        "PRAGMA writable_schema = ON",
        "INSERT INTO dish VALUES (1, '', 1)",
        "CREATE TABLE copy AS SELECT 1",
        "CREATE TABLE copy AS VALUES (1), (2)",
        "CREATE TEMP TABLE scratch (x)",
        "CREATE TABLE temp.scratch (x)",
        "CREATE VIRTUAL TABLE search USING fts5(x)",
        "CREATE TRIGGER t AFTER INSERT ON dish BEGIN DELETE FROM dish; END",
    ],
)
def test_a_schema_can_only_create_tables_indexes_and_views(build, tmp_path, statement):
    schema = f"{SCHEMA};{statement.format(other=tmp_path / 'other')}"
    with pytest.raises(DomainError, match=r"schema\.sql:5: a schema may only create"):
        build({"schema.sql": schema, "dish.csv": DISHES})
    assert not list(tmp_path.iterdir())


def test_the_size_limit_applies_to_the_unpacked_table(build, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", 1000)
    with pytest.raises(CallframeError, match="over the limit of 1,000 bytes"):
        build({"dish.csv.gz": gzip.compress(b"\n" * 1001)})


def test_a_domain_without_data_asks_for_a_database(tmp_path):
    with pytest.raises(CallframeError, match="give --db"):
        embedded_database(Folder(tmp_path, "en"))


NAMES = st.text("aé,;\t\"' \n").map(str.strip)
PRICES = st.none() | st.integers(-(10**6), 10**6).map(lambda cents: cents / 100)


@given(st.lists(st.tuples(NAMES, PRICES)), st.sampled_from(DELIMITERS))
def test_written_rows_read_back(build, dishes, delimiter):
    rows = [(number, *dish) for number, dish in enumerate(dishes)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("id", "dish_name", "price"), *rows])
    assert query(build({"dish.csv": text.getvalue()})) == rows


@given(
    st.sampled_from(["dish.csv", "schema.sql"]), st.integers(0, 200), st.text("\"';,-/*\n\r\0(1e") | st.text()
)
def test_damaged_files_never_crash(build, name, place, damage):
    files = {"dish.csv": DISHES, "schema.sql": SCHEMA}
    with suppress(DomainError):
        build(files | {name: files[name][:place] + damage + files[name][place:]})
