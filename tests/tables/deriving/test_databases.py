"""What `new` makes of a database, and says of it. The tables are model-written."""

import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from callframe.cli import app
from callframe.tables.deriving.vocabulary import header_words


@pytest.fixture
def shop(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript("""
            CREATE TABLE Makers (Id INTEGER PRIMARY KEY, CompanyName TEXT, ContactName TEXT, Phone TEXT);
            CREATE TABLE Toys (ToyName TEXT, UnitsInStock INT, Photo BLOB, Note, MakerId REFERENCES Makers);
            INSERT INTO Makers VALUES (1, 'Bright Works', 'Ann Lee', '555-010-0001');
            INSERT INTO Toys VALUES ('Kite', 4, x'ffd8ff', NULL, 1), ('Drum', 0, NULL, NULL, 1);
        """)
    return tmp_path / "shop.db"


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("UnitsInStock", "units in stock"),
        ("IsOnSale", "is on sale"),
        ("ShipTo", "ship to"),
        ("priceUSD", "price usd"),
        ("ISBNCode", "isbn code"),
        ("ProductID", "product id"),
        ("WiFi kWh URLs McKay", "wifi kwh urls mckay"),
    ],
)
def test_a_header_is_split_at_its_capitals(header, words):
    assert header_words(header) == words.split()


def test_stock_is_known_by_a_header_with_no_spaces(make, shop):
    _, plan = make(None, shop.name)
    assert [facet.label for facet in plan.facets if "stock" in facet.senses] == ["units in stock"]


def test_a_firms_contact_person_is_off(make, shop):
    _, plan = make(None, shop.name)
    assert [column.header for column in plan.columns] == ["ToyName", "UnitsInStock", "CompanyName"]


def test_new_says_what_it_read(shop, tmp_path):
    (faq := tmp_path / "faq.csv").write_text("question,answer\nDo you deliver?,We do.\n")
    command = ["new", str(tmp_path / "line")]
    said = CliRunner().invoke(app, [*command, "--from", str(shop), "--from", str(faq)]).output
    said = " ".join(said.split())
    assert said.startswith("Read the table 'Toys'.")
    assert "Unsure of: Which table to use." in said and said.count("another: Makers") == 1
    assert "Photo left out: it holds pictures or other files Note left out: it is empty" in said
    assert "Copied 2 rows and 1 FAQ question." in said
    assert "Copied 2 rows and 1 FAQ question." in CliRunner().invoke(app, [*command, "--refresh"]).output
