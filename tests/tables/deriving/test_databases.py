"""What `new` makes of a database, and says of it. The tables are model-written."""

import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from callframe.cli import app
from callframe.domain.cell_notation import CellStyle
from callframe.tables.deriving.folder import write_domain
from callframe.tables.deriving.plan import OwnerChoices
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


def planned(shop):
    line = write_domain(shop.parent / "line", str(shop), None, CellStyle(), OwnerChoices(), "en")
    return line.several.plan.tables


def test_stock_is_known_by_a_header_with_no_spaces(shop):
    plan = planned(shop)["toys"]
    assert [facet.label for facet in plan.facets if "stock" in facet.senses] == ["units in stock"]


def test_a_firms_contact_person_is_off(shop):
    assert [column.header for column in planned(shop)["makers"].columns] == [
        "CompanyName",
        "Phone",
        "toys count",
    ]


def test_new_says_what_it_read(shop, tmp_path):
    (faq := tmp_path / "faq.csv").write_text("question,answer\nDo you deliver?,We do.\n")
    command = ["new", str(tmp_path / "line")]
    said = CliRunner().invoke(app, [*command, "--from", str(shop), "--from", str(faq)]).output
    said = " ".join(said.split())
    assert "toys: Each row is one toy" in said and "Maker from makers" in said
    assert "Photo left out: it holds pictures or other files Note left out: it is empty" in said
    assert "Copied 3 rows and 1 FAQ question." in said
    assert "Copied 3 rows and 1 FAQ question." in CliRunner().invoke(app, [*command, "--refresh"]).output
