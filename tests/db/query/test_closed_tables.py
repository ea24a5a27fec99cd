"""Whatever a statement is, it sees one caller's rows of a closed table, on SQLite and on PostgreSQL."""

import sqlite3
from contextlib import closing

import pytest

from callframe.db.query.database import Database, QueryError
from callframe.db.query.loading import load_database

SCHEMA = """
CREATE TABLE orders (number INTEGER, item INTEGER, _caller TEXT);
CREATE TABLE items (id INTEGER, name TEXT);
INSERT INTO orders VALUES (1, 1, 'ann'), (2, 2, 'bob'), (3, 2, 'bob'), (4, 2, NULL);
INSERT INTO items VALUES (1, 'tea'), (2, 'jam');
"""


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def database(request, tmp_path_factory):
    location = str(path := tmp_path_factory.mktemp("closed") / "shop.sqlite")
    with closing(sqlite3.connect(path)) as shop:
        shop.executescript(SCHEMA)
    if request.param == "postgresql":
        load_database(path, location := request.getfixturevalue("postgres").new_database())
    with closing(Database(location, ["orders"])) as opened:
        yield opened


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT number FROM orders",
        'SELECT number FROM "orders" WHERE number = 2 OR 1 = 1',
        "SELECT max(number) FROM ORDERS",
        "SELECT count(*) FROM orders AS one, orders AS other",
        "SELECT rowid FROM orders",
        "SELECT id FROM items WHERE id IN (SELECT item FROM orders)",
        "SELECT item FROM orders UNION SELECT number FROM orders",
        "/* mine */ WITH own AS (SELECT * FROM orders) SELECT number FROM own",
        "WITH RECURSIVE n(i) AS (SELECT number FROM orders UNION SELECT i FROM n) SELECT i FROM n",
    ],
)
def test_a_statement_sees_only_the_callers_rows(database, sql):
    def cells(caller):
        return [cell for row in database.rows(sql, caller=caller) for cell in row.values() if cell]

    assert cells("ann") == [1]
    assert cells(None) == cells("ann' OR '1' = '1") == []
    assert database.closed.are_in(sql)


def test_a_parameter_cannot_name_another_caller(database):
    assert database.rows("SELECT number FROM orders", {"callframe_caller": "bob"}, caller="ann") == [
        {"number": 1}
    ]


def test_a_table_cannot_be_named_by_its_schema(database):
    schema = "main" if database.backend == "sqlite" else "public"
    for table in (f"{schema}.orders", f'"{schema}" /* x */ . "orders"'):
        with pytest.raises(QueryError, match="other callers' rows"):
            database.rows(f"SELECT * FROM {table}", caller="ann")


def test_a_view_of_a_closed_table_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.sqlite")) as shop:
        shop.executescript(
            f"{SCHEMA} CREATE VIEW late AS SELECT * FROM orders; CREATE VIEW b AS SELECT * FROM late;"
        )
    with closing(Database(str(tmp_path / "shop.sqlite"), ["orders"])) as database:
        assert len(database.rows("SELECT * FROM items")) == 2
        with pytest.raises(QueryError, match="other callers' rows"):
            database.rows("SELECT * FROM b", caller="ann")
