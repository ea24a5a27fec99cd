"""Small model-written tables, and domains made of them."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.domain.cell_notation import CellStyle
from callframe.domain.folder import Folder
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tables.deriving.folder import write_domain
from callframe.tables.deriving.plan import OwnerChoices
from callframe.tables.embedded import embedded_database

TODAY = date(2027, 3, 1)  # a Monday
TOURS = """Tour,Type,From,To,Date,Departs,Days,Price,Duration,Distance (km),Guide,Extras,\
Wheelchair accessible,Phone,Salary
Castle Walk,Walking,Leeds,York,2027-03-06,09:30,Mon-Fri,$12.50,90 min,4,Ann Lee,\
"lunch, map",yes,555-010-0001,100
Ghost Walk,Walking,York,Leeds,2027-03-20,20:00,"Sat, Sun",$8,1 hour,2.5,Tom Ray,\
torch,no,555-010-0002,200
River Cruise,Boating,York,Selby,2027-04-03,13:00,Daily,$30,2h 30m,18,Ann Lee,\
"lunch, drinks",yes,555-010-0003,300
Café Crawl,Food,Hull,Leeds,2026-12-05,11:00,Tue,Free,45 min,1,Mia Fox,\
none,no,555-010-0004,400
"""


def stored(root, sql=None):
    with closing(sqlite3.connect(embedded_database(Folder(root, "en")))) as database:
        (table,) = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchone()
        return database.execute(sql or f'SELECT * FROM "{table}"').fetchall()


class Line:
    """Gives the last turn of a call."""

    def __init__(self, agent):
        self.agent, self.close = agent, agent.close

    def __call__(self, *said, now=None):
        context = Context()
        for text in said:
            context, turn = self.agent.respond(context, [Hypothesis(text)], now)
        return turn


def open_line(scratch, content):
    (scratch / "table.csv").write_text(content, encoding="utf-8")
    write_domain(scratch / "line", str(scratch / "table.csv"), None, CellStyle(), OwnerChoices(), "en")
    return Line(Agent(Settings(domain=str(scratch / "line"), today=TODAY)))


@pytest.fixture
def make(tmp_path):
    """Writes a table and its folder, and gives the folder and the plan."""

    def make(content, name="table.csv", style=None, table=None, **choices):
        source, root = tmp_path / name, tmp_path / "line"
        if content is not None:
            source.write_bytes(content.encode() if isinstance(content, str) else content)
        return root, write_domain(
            root, str(source), table, style or CellStyle(), OwnerChoices(**choices), "en"
        )[0]

    return make


@pytest.fixture(scope="session")
def tours_folder(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("tables")
    (scratch / "tours.csv").write_text(TOURS, encoding="utf-8")
    write_domain(scratch / "tours", str(scratch / "tours.csv"), None, CellStyle(), OwnerChoices(), "en")
    return scratch / "tours"


@pytest.fixture(scope="session")
def tours(tours_folder):
    agent = Agent(Settings(domain=str(tours_folder), today=TODAY))
    yield agent
    agent.close()


@pytest.fixture(scope="session")
def call(tours):
    return Line(tours)
