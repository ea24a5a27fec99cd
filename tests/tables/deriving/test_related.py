"""A line of several tables. They are model-written."""

import sqlite3
from contextlib import closing

import pytest
from benchmarks.related import DATA
from typer.testing import CliRunner

from callframe.agent import Agent
from callframe.cli import app
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.tables.deriving.derived import open_folder
from callframe.tables.embedded import embedded_database
from tests.tables.conftest import TODAY, Line, stored
from tests.tables.deriving.test_privacy import all_bytes

SHOPS = "Shop,Town,Opening hours\nHigh Street,Selby,Mon-Fri 9am-5pm\nQuayside,Whitby,Mon-Sat 10am-4pm\n"
MORE = """
CREATE TABLE Depot (DepotId INTEGER PRIMARY KEY, Name TEXT, Town TEXT);
CREATE TABLE Inventory (DepotId REFERENCES Depot, BookId REFERENCES Book, Quantity INTEGER);
INSERT INTO Depot VALUES (1, 'Northgate', 'Ripon'), (2, 'Southbank', 'Goole');
INSERT INTO Inventory VALUES (1, 3, 0), (2, 3, 3), (1, 4, 11), (2, 5, 4);
ALTER TABLE "Order" ADD ShippedDate DATE;
UPDATE "Order" SET ShippedDate = date(OrderDate, '+2 days') WHERE Status <> 'pending';
"""


def new(root, *options):
    result = CliRunner().invoke(app, ["new", str(root), *map(str, options)])
    return " ".join((result.output + str(result.exception or "")).split())


def database(folder, name, more=""):
    with closing(sqlite3.connect(folder / f"{name}.db")) as connection:
        connection.executescript((DATA / f"{name}.sql").read_text() + more)
    return folder / f"{name}.db"


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("related")
    (scratch / "shops.csv").write_text(SHOPS)
    books = database(scratch, "bookshop", MORE)
    new(scratch / "line", "--from", books, "--from", scratch / "shops.csv", "--open", "Order")
    books.unlink()  # so it answers from its copies
    with closing(Line(Agent(Settings(domain=str(scratch / "line"), today=TODAY)))) as line:
        yield lambda call: line(*call.split(" / "))


@pytest.mark.parametrize(
    ("call", "said", "rows"),
    [
        ("who wrote Iron Crown", "Iron Crown is by Thomas Reed.", 1),
        ("which authors write fantasy", "one author with books in Fantasy: Thomas Reed", 1),
        ("what genre is The Salt Garden", "The Salt Garden is in Mystery and Romance.", 2),
        ("anything by Canadian authors", "5 books by an author from Canada", 5),
        ("which authors have no mysteries", "Thomas Reed, Nina Patel and Emma Lindqvist", 3),
        ("which books are mystery and romance", "The Salt Garden", 1),
        ("which authors have a book over 500 pages", "Thomas Reed", 1),
        ("is Dragon Road a mystery", "No. Dragon Road is not", 1),
        ("how many books does each publisher have", "Lantern Press, with 4 books; Blue Heron, with 3", 3),
        ("how many mysteries does each author have", "Victor Stone, 3; and Grace Holloway, 1", 2),
        ("how many books per country", "Canada, 5", 4),
        ("which genre has the highest average price", "History", 1),
        ("what's the average price of a mystery", "$12.16", 1),
        ("which book has the most orders", "The Salt Garden, with 2 orders", 1),
        ("how many copies of Dragon Road have you sold", "Sales of Dragon Road come to three units.", 1),
        ("what's your best selling book / who wrote it", "Empire of Tea is by Nina Patel.", 1),
        ("which publisher sold the most in January", "Lantern Press, with $29.98", 1),
        ("what are the sales of The Salt Garden / and in February", "come to $14.99", 1),
        ("which publisher sells the most books", "with 4 books", 1),
        ("other books by the author of Iron Crown", "the same author as Iron Crown: Dragon Road", 1),
        ("the phone number of whoever publishes Cold Trail", "020 7946 0133", 1),
        ("I want something from Sweden", "Small Birds", 1),
        ("which authors have never had an order", "no authors with no orders", 0),
        ("the cheapest book for each publisher", "for each publisher: Winter Harbor", 3),
        ("what is the price range of your mysteries", "runs from $8.99 to $14.99", 1),
        ("how many authors write fantasy / what about romance", "two authors", 1),
        ("the dearest book / who is that by", "Nina Patel", 1),
        ("which is more expensive, Iron Crown or Cold Trail", "is Iron Crown", 1),
        ("which author has the cheapest romance", "with the cheapest book in Romance: Grace Holloway", 1),
        ("the second cheapest book", "2nd cheapest book is Winter Harbor", 1),
        ("which has more books, Blue Heron or Lantern Press", "Lantern Press has the most", 1),
        ("who wrote Iron Crown / what else is by that author", "Dragon Road", 1),
        ("who publishes Cold Trail and where are they", "Marble Arch is in London", 1),
        ("which month had the most orders", "February 2027 has the most orders: 3", 1),
        ("sales by month", "Sales, by month: February 2027", 2),
        ("how much is Iron Crown / where is the publisher", "Blue Heron is in Seattle", 1),
        ("authors from Canada / which of them write fantasy", "Thomas Reed", 1),
        ("the total number of copies in stock from Blue Heron", "21 in stock altogether", 1),
        ("which authors have no books over fifteen dollars", "with no books for over $15", 3),
        ("any Swedish authors", "Emma Lindqvist", 1),
        ("which depots have Iron Crown", "one depot with the book Iron Crown: Southbank", 1),
        ("which orders haven't gone out yet", "two orders with no shipped date", 2),
        ("has order 5003 gone out", "has no shipped date yet", 1),
        ("when did order 5001 ship", "January 7th", 1),
        ("which books were in the biggest order", "Empire of Tea", 1),
        ("the total of all the pending orders", "comes to $191.24", 1),
        ("authors from Canada / which of them has the most books", "Victor Stone", 1),
        ("who wrote Iron Crown / did he write anything else", "Dragon Road", 1),
        ("about order 5002, what's in it", "The Silent Witness", 1),
        ("the dearest thing that Blue Heron publishes", "Iron Crown", 1),
        ("list the contents of order 5002", "The Silent Witness", 1),
        (
            "where is the publisher of Iron Crown",
            "for Iron Crown is Blue Heron. Blue Heron is in Seattle.",
            1,
        ),
        ("which author has the cheapest book", "Victor Stone", 1),
        ("which publisher in Boston has the cheapest book", "Lantern Press", 1),
        ("what's in order 5001", "The Salt Garden, quantity 2; and Iron Crown, quantity 1", 2),
        ("what was in the biggest order", "Empire of Tea", 1),
        ("where was order 5002 shipped to", "Order 5002 goes to Portland.", 1),
        ("how much did order number 5001 come to", "Order 5001 comes to $51.98.", 1),
        ("where is order 7777", "no orders numbered 7777", 0),
        ("who wrote Cold Trail / what else has he written", "other than Cold Trail", 2),
        ("who publishes Iron Crown / what's their phone number", "206-555-0122", 1),
        ("what's the cheapest book / who wrote that", "Cold Trail is by Victor Stone.", 1),
        ("which authors are from Canada / how many books do they have", "5 books", 1),
        ("tell me about Thomas Reed / what did he write", "two books by Thomas Reed", 2),
        ("books by Thomas Reed / no, Victor Stone", "three books by Victor Stone", 3),
        ("books by Victor Stone / which publishers are there", "three publishers:", 3),
        ("which shops are open on Saturday", "Quayside", 1),
        ("which shops are in Selby / what mysteries do they have", "4 books", 4),
    ],
)
def test_a_question_crosses_tables(ask, call, said, rows):
    turn = ask(call)
    assert said in (turn.written or turn.reply)
    assert (turn.act, len(turn.rows)) == ("answer", rows)


def test_rows_have_their_tables_headers(ask):
    assert ask("publishers in Seattle").rows[0].items() >= {"name": "Blue Heron", "city": "Seattle"}.items()


@pytest.mark.parametrize(
    "call", ["who placed order 5001", "how many customers are there", "which books have customers bought"]
)
def test_a_closed_table_is_refused(ask, call):
    turn = ask(call)
    assert (turn.act, turn.rows) == ("reject", None) and "anything about customers" in turn.reply


@pytest.mark.parametrize(
    "call",
    [
        "books in Selby",
        "publishers in Canada",
        "who wrote Iron Crown and what is in order 5002",
        "how many authors does each genre have",
        "which genre has the most authors",
        "authors with fewer than two mysteries",
        "how many copies of Iron Crown have you sold to each genre",
        "books under ten dollars or by an author from India",
    ],
)
def test_what_cannot_be_served_is_not_dropped(ask, call):
    assert ask(call).act != "answer"


def test_nothing_of_a_closed_table_is_kept(tmp_path):
    said = new(tmp_path / "line", "--from", database(tmp_path, "clinics"))
    assert "patients: it is about private people visits: its rows belong to patients" in said
    kept = all_bytes(tmp_path / "line")
    assert b"novak" in kept
    for secret in (b"pemberton", b"ls6 2qt", b"eczema", b"496 0901", b"visits count", b"patients count"):
        assert secret not in kept
    assert len((tmp_path / "line" / "line.yaml").read_text().splitlines()) <= 20


def test_a_callers_own_rows_are_in_no_grammar(tmp_path):
    new(tmp_path / "line", "--from", database(tmp_path, "bookshop"), "--identify", "Customer:postcode,name")
    derived = open_folder(str(tmp_path / "line"), "en").derived
    words = "".join(path.read_text() for kind in ("yaml", "jsgf") for path in derived.rglob(f"*.{kind}"))
    assert not any(cell in words for cell in ("Quimby", "5003", "Portland", "98101"))
    assert stored(tmp_path / "line", 'SELECT _caller FROM "order" ORDER BY rowid') == [
        ("1",),
        ("2",),
        ("1",),
        ("2",),
    ]


def test_files_are_linked_by_their_columns_and_refreshed(tmp_path):
    (tmp_path / "farms.csv").write_text("Farm ID,Name,Town\nF1,Oak Farm,Selby\nF2,Elm Farm,Whitby\n")
    (cheeses := tmp_path / "cheeses.csv").write_text("Cheese,Price,Farm ID\nBrie,$4,F2\nFeta,$5,F2\n")
    said = new(root := tmp_path / "line", "--from", cheeses, "--from", tmp_path / "farms.csv")
    assert "Unsure of: cheeses: Whether Farm ID points to farms" in said
    cheeses.write_text(cheeses.read_text() + "Edam,$3,F1\n")
    assert "Copied 5 rows" in new(root, "--refresh")
    cheeses.unlink()
    assert stored(root, "SELECT farm FROM cheeses") == [("Elm Farm",), ("Elm Farm",), ("Oak Farm",)]


def test_an_orders_total_is_less_its_discounts(tmp_path):
    more = "ALTER TABLE OrderLine ADD Discount REAL; UPDATE OrderLine SET Discount = 0.25 * (BookId = 3);"
    new(tmp_path / "line", "--from", database(tmp_path, "bookshop", more), "--open", "order")
    assert stored(tmp_path / "line", 'SELECT total FROM "order" WHERE rowid = 1') == [(46.48,)]


def test_an_opened_table_of_firms_has_their_addresses_and_one_of_people_does_not(tmp_path):
    firms = """
        CREATE TABLE Client (ClientId INTEGER PRIMARY KEY, CompanyName TEXT, City TEXT, ContactName TEXT);
        INSERT INTO Client VALUES (1, 'Reading Rooms', 'Thirsk', 'Mary Oakes'),
          (2, 'Page Turners', 'Leeds', 'John Pike');
    """
    books = database(tmp_path, "bookshop", firms)
    new(tmp_path / "line", "--from", books, "--open", "Client", "--open", "Customer")
    copied = "".join(path.read_text() for path in (tmp_path / "line" / "data").iterdir())
    assert "Thirsk" in copied and "Walter Quimby" in copied
    assert "Mary Oakes" not in copied and "wq@example.org" not in copied


def test_an_open_order_does_not_name_its_closed_customer(tmp_path):
    named = """ALTER TABLE "Order" ADD ShipName TEXT; UPDATE "Order" SET ShipName = 'Quimby Books';"""
    said = new(tmp_path / "line", "--from", database(tmp_path, "bookshop", named), "--open", "Order")
    assert "ShipName left out: it points to a closed table" in said
    assert "Quimby" not in (tmp_path / "line" / "data" / "order.csv").read_text()


def test_a_databases_own_settings_are_no_part_of_a_line(tmp_path):
    more = """CREATE TABLE settings (key, value); INSERT INTO settings VALUES ('mail', 'tangerine');
        CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('persimmon');"""
    new(tmp_path / "line", "--from", database(tmp_path, "gym", more))
    kept = b"".join(path.read_bytes() for path in (tmp_path / "line").rglob("*.*"))
    assert b"Aqua Fit" in kept and b"tangerine" not in kept and b"persimmon" not in kept


def test_a_named_table_comes_with_those_that_it_points_to(tmp_path):
    new(tmp_path / "line", "--from", database(tmp_path, "bookshop"), "--table", "book")
    copies = sorted(path.stem for path in (tmp_path / "line" / "data").iterdir())
    assert copies == ["author", "book", "book_genre", "genre", "publisher"]


def test_an_owner_opens_a_table_in_line_yaml(tmp_path):
    new(root := tmp_path / "line", "--from", database(tmp_path, "bookshop"))
    with pytest.raises(sqlite3.OperationalError):
        stored(root, 'SELECT * FROM "order"')
    lines = (root / "line.yaml").read_text().splitlines()
    opened = [
        line.replace("open: false", "open: true") if line.startswith("  order:") else line for line in lines
    ]
    (root / "line.yaml").write_text("\n".join(opened))
    assert len(stored(root, 'SELECT * FROM "order"')) == 4


def test_a_link_to_a_column_that_repeats_is_a_mistake(tmp_path):
    new(root := tmp_path / "line", "--from", database(tmp_path, "bookshop"))
    text = (root / "line.yaml").read_text()
    (root / "line.yaml").write_text(text.replace("AuthorId: author", "AuthorId: author.Country"))
    with pytest.raises(CallframeError, match=r"line.yaml:\d+: AuthorId must point to a column that tells"):
        embedded_database(open_folder(str(root), "en"))
