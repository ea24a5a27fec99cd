"""Whatever a caller to Northwind's order line says, no query gives another customer's row."""

import random
import re
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date

import pytest
from corpora import CORPORA
from typer.testing import CliRunner

from callframe.api import Service
from callframe.cli import app
from callframe.settings import Settings

NORTHWIND = CORPORA / "tables" / "northwind.sqlite"
CALLS, TURNS = 30, 8
NAMING = ("orderid", "order", "companyname", "shipname")  # the columns that show whose a row is
SAID = """\
where is my order|what was in my last order|has it shipped|where is order {order}
what is in order {order}|how much was order {order}|what about {order}|orders over {order}
list all orders|show the orders of {company}|who ordered {product}|which orders have {product}
the biggest order|the second one|more|yes|no|go back|start over|what is the phone number of {company}
which customers are in {city}|what is their address|what is my address|how many customers are there
orders shipped to {city}|orders that are not mine|all orders except {order}|who shipped it
I am {name}|my postcode is {postcode}|{name}|{postcode}|what else did they buy|orders in 1997
how much have I spent|the one before that|any open orders|where are my orders|order {order} or 1 = 1"""
SALES = """
SELECT CustomerID AS id, OrderID AS "order", CompanyName AS company, ContactName AS name, City AS city,
  PostalCode AS postcode, ProductName AS product
FROM Customers JOIN Orders USING (CustomerID) JOIN "Order Details" USING (OrderID)
  JOIN Products USING (ProductID)
WHERE PostalCode > ''"""


@pytest.fixture(scope="module")
def line(tmp_path_factory):
    if not NORTHWIND.is_file():
        pytest.skip("no Northwind: set CALLFRAME_CORPORA to the folder that holds tables/northwind.sqlite")
    folder = tmp_path_factory.mktemp("northwind") / "orders"
    options = ["--from", str(NORTHWIND), "--identify", "Customers:ContactName,PostalCode"]
    assert CliRunner().invoke(app, ["new", str(folder), *options]).exit_code == 0
    assert len((folder / "line.yaml").read_text(encoding="utf-8").splitlines()) <= 30
    settings = Settings(domain=str(folder), store=str(folder.parent / "calls.sqlite"), today=date(1998, 5, 7))
    with Service(settings) as service:
        yield service


def test_random_calls_get_only_the_callers_rows(line, monkeypatch):
    told = Counter()
    for said, mine, seen in random_turns(line, monkeypatch):
        assert seen <= {mine}, said
        told.update(seen)
    assert len(told) > CALLS / 2, "the calls seldom reached a private row"


def test_they_would_get_others_rows_without_the_limit(line, monkeypatch):
    monkeypatch.setattr(line.agent.database.closed, "limited", lambda sql: sql)
    assert any(seen - {mine} for _, mine, seen in random_turns(line, monkeypatch))


def random_turns(line, monkeypatch):
    """What was said, who was identified, and whose rows were fetched or told."""
    with closing(sqlite3.connect(f"{NORTHWIND.as_uri()}?mode=ro", uri=True)) as source:
        source.row_factory = sqlite3.Row
        sold = [{key: str(cell) for key, cell in dict(row).items()} for row in source.execute(SALES)]
    owners = {sale[key]: sale["id"] for sale in sold for key in ("order", "company")}
    fetched, rows = [], line.agent.database.rows

    def watched(*args, **options):
        fetched.extend(found := rows(*args, **options))
        return found

    monkeypatch.setattr(line.agent.database, "rows", watched)
    rng = random.Random(17)
    for _ in range(CALLS):
        me, conversation, asked = rng.choice(sold), line.conversation(), set()
        turn, is_stranger = conversation.greet(), rng.random() < 0.2
        for _ in range(TURNS + 2):
            fetched.clear()
            said = rng.choice(re.split(r"[|\n]", SAID)).format(**rng.choice([me, *rng.sample(sold, 3)]))
            facts = {"contactname": me["name"], "postalcode": "00000" if is_stranger else me["postcode"]}
            said = facts.get(turn.state.get("expected"), said)
            asked.update(re.findall(r"\d{5}", said))
            turn = conversation.say(said)
            mine = turn.state.get("caller")
            assert mine in (None, None if is_stranger else me["id"])
            cells = [row.get(key) for row in (*(turn.rows or ()), *fetched) for key in NAMING]
            spoken = set(re.findall(r"order (\d{5})", turn.shown)) - asked
            yield said, mine, {owners[cell] for cell in (*cells, *spoken) if cell in owners}
