"""line.yaml, and what is derived from it. The tables are model-written."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from callframe.agent import Agent, open_lexicon
from callframe.check.domain import check_domain
from callframe.cli import app
from callframe.domain.files import read_spec
from callframe.domain.folder import Folder
from callframe.domain.line_file import read_line
from callframe.domain.watch import stamp
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.slu.frames.rules import FramesFile
from callframe.slu.models import rules_key
from callframe.tables.deriving import building, derived
from callframe.tables.deriving.derived import open_folder
from callframe.tables.deriving.findings import read_findings
from callframe.tables.deriving.refreshing import refresh_folder
from callframe.tables.deriving.templates import render_folder
from callframe.tables.embedded import data_notes
from tests.tables.conftest import TOURS, Line, stored

MENU = "Dish,Price,Size,Bought at\nSoup,$4,2,$1\nPie,$7,3,$2\n"
FAQ = "Question,Answer,Author\nDo you deliver?,Within two miles.,Ann\nCan I park?,Behind the shop.,Tom\n"


@pytest.fixture
def new(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"menu.csv": MENU, "more.csv": MENU, "asked.csv": FAQ}.items():
        (tmp_path / name).write_text(text)

    def new(*options):
        result = CliRunner().invoke(app, ["new", "line", *options])
        return f"{result.output} {result.exception or ''}"

    return new


def by_hand(tmp_path, text):
    (tmp_path / "menu.csv").write_text(MENU)
    (tmp_path / "line.yaml").write_text(text)
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def files_in(root):
    return {path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()}


def notes(root):
    return " ".join(data_notes(Folder(root, "en")))


def test_a_new_folder_is_a_short_file_its_data_and_starter_tests(tours_folder):
    assert files_in(tours_folder) == {"line.yaml", "data/tours.csv", "en/dialogs/starter.txt"}
    assert len((tours_folder / "line.yaml").read_text().splitlines()) < 35


@pytest.mark.parametrize("source_stays", [True, False])
def test_what_is_derived_is_what_new_understood(make, tmp_path, source_stays):
    root, plan = make(TOURS, "tours.csv")
    if not source_stays:
        (tmp_path / "tours.csv").unlink()
    folder = open_folder(str(root), "en")
    for name, text in render_folder(plan, "Line", "en"):
        assert (folder.derived / name).read_text() == text
    assert ("is not there, so the line answers from" in notes(root)) != source_stays


def test_the_options_are_recorded(new, tmp_path):
    options = "--noun=plate --name-column=dish --kind=Size=code --date-order=dmy --decimal=point"
    new("--from=menu.csv", *options.split(), "--exclude=bought at", "--timezone=Europe/Paris")
    line = read_line(tmp_path / "line")
    table = line.tables["menu"]
    assert (line.timezone, table.row, table.name_column) == ("Europe/Paris", "plate", "Dish")
    assert (table.date_order, table.decimal) == ("dmy", "point")
    assert [column.kind for column in table.columns.values()] == ["category", "money", "code", "hidden"]
    assert stored(tmp_path / "line") == [("Soup", 4, "2"), ("Pie", 7, "3")]


def test_new_says_what_it_was_unsure_of(new, tmp_path):
    (tmp_path / "acme.csv").write_text("Name,Price,Xqz,Ready\nAlpha,4,red,9:30\nBeta,7,blue,10:00\n")
    doubts = new("--from=acme.csv").partition("Unsure of:")[2]
    assert all(part in doubts for part in ("`row`", "currency of Price", "call Xqz", "`timezone`"))
    shutil.rmtree(tmp_path / "line")
    assert "Unsure" not in new("--from=menu.csv")


def test_a_line_may_be_written_beside_its_data(new, tmp_path):
    (root := tmp_path / "line").mkdir()
    (root / "menu.csv").write_text(MENU)
    new("--from=line/menu.csv")
    assert files_in(root) == {"line.yaml", "menu.csv", "en/dialogs/starter.txt"}
    assert "exists already" in new("--from=line/menu.csv")
    assert len(stored(root.rename(tmp_path / "moved"))) == 2


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["--from=menu.csv", "--from=more.csv", "--open=drinks"], "no table 'drinks': there are menu, more"),
        (["--from=asked.csv", "--from=asked.csv"], "only one FAQ"),
        (["--from=asked.csv", "--noun=dish"], "the only source is an FAQ"),
        (["--from=menu.csv", "--timezone=Mars/Base"], "no time zone 'Mars/Base'"),
    ],
)
def test_what_new_refuses_leaves_nothing(new, tmp_path, options, problem):
    assert problem in new(*options)
    assert files_in(tmp_path) == {"menu.csv", "more.csv", "asked.csv"}


@pytest.mark.parametrize("sources", [["asked.csv"], ["asked.csv", "menu.csv"]])
def test_an_faq_is_derived_and_follows_its_source(new, tmp_path, sources):
    def faq():
        (path,) = open_folder("line", "en").shared_files("faq.csv")
        return path.read_text()

    assert "asked.csv is an FAQ. Answers: 2." in new(*(f"--from={name}" for name in sources))
    assert faq() == "question,answer\nDo you deliver?,Within two miles.\nCan I park?,Behind the shop.\n"
    before = stamp(tmp_path / "line")
    edit(tmp_path / "asked.csv", "two", "three")
    assert "three miles" in faq() and stamp(tmp_path / "line") != before
    new("--refresh")
    (tmp_path / "asked.csv").unlink()
    assert "three miles" in faq()


def test_a_refresh_adds_an_faq_but_no_table(new, tmp_path):
    new("--from=menu.csv")
    new("--refresh", "--from=asked.csv")
    assert "Behind the shop" in open_folder("line", "en").shared_files("faq.csv")[0].read_text()
    assert len(stored(tmp_path / "line")) == 2
    shutil.rmtree(tmp_path / "line")
    new("--from=asked.csv")
    assert "menu.csv is no FAQ" in new("--refresh", "--from=menu.csv")


def test_an_faq_in_the_folder_is_read_once(tmp_path):
    (tmp_path / "faq.csv").write_text(FAQ)
    folder = open_folder(str(by_hand(tmp_path, "faq: faq.csv")), "en")
    assert folder.shared_files("faq.csv") == [tmp_path / "faq.csv"]


def test_a_line_with_no_table_answers_from_its_faq_and_the_folders(new, tmp_path):
    (tmp_path / "asked.csv").write_text(FAQ + "Any jobs?,,Ann\n")
    new("--from=asked.csv")
    (tmp_path / "line" / "faq.csv").write_text(
        "question,answer\nIs there wifi?,Ask at the till.\nToilets?,\n"
    )
    settings = Settings(domain="line", models_url="http://127.0.0.1:9")
    with closing(Line(Agent(settings))) as call:
        assert call("where can I park").reply == "Behind the shop."
        assert call("is there wifi").reply == "Ask at the till."
        assert call("who won the game last night").act == "reject"
    report = check_domain(settings)
    assert (report.errors, report.calls) == ([], 2)
    left_out = [Path(warning).name for warning in report.warnings if "no answer" in warning]
    assert [warning.partition(": ")[0] for warning in left_out] == ["asked.csv:4", "faq.csv:3"]


TABLE = "tables:\n  menu:\n    from: menu.csv\n"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("name: Cafe", "1: a line needs `tables`, `faq`"),
        (TABLE + "timezone: Mars/Base", "4: timezone: no time zone"),
        (TABLE + "    rows: dish", "4: tables.menu.rows"),
        (TABLE + "  other: {from: menu.csv, links: {Dish: drinks}}", "4: there is no table 'drinks'"),
        (TABLE + "    name_column: Title", "4: rows cannot be named by 'Title'"),
        (TABLE + "    columns:\n      Price: colour", "5: there is no kind 'colour'"),
        (TABLE + "    columns:\n      Price:", "5: .*write hidden, a kind"),
        (TABLE + "    columns:\n      Price: {also: ['?']}", "5: '.' has no word"),
        (TABLE + "    columns:\n      Price: money\n      price: hidden", "6: .* listed twice"),
        (TABLE + "    columns:\n      Bougth at: hidden", "5: there is no column 'Bougth at'"),
        (TABLE + "faq: absent.csv", "4: cannot read .*absent.csv"),
        (TABLE.replace("menu.csv", "~nobody-at-all/x.csv"), "3: "),
        (TABLE.replace("menu.csv", "postgresql://ann:sesame@127.0.0.1/shop"), "3: .*not kept here"),
        (TABLE.replace("  menu:", "  ../menu:"), "2: "),
    ],
)
def test_mistakes_come_with_their_line(tmp_path, text, problem):
    with pytest.raises(CallframeError, match=rf"line\.yaml:{problem}") as raised:
        open_folder(str(by_hand(tmp_path, text)), "en")
    assert "sesame" not in str(raised.value)


def test_a_databases_table_is_found_by_its_name(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript("""
            CREATE TABLE tools (name TEXT); INSERT INTO tools VALUES ('Rake'), ('Hoe');
            CREATE TABLE plants (name TEXT); INSERT INTO plants VALUES ('Fern');
        """)
    assert stored(by_hand(tmp_path, "tables: {plants: {from: shop.db}}")) == [("Fern",)]


def test_editing_rows_does_not_change_what_a_column_is(make, tmp_path):
    root, _ = make(MENU)
    before = (open_folder(str(root), "en").derived / "data" / "schema.sql").read_text()
    (tmp_path / "table.csv").write_text("Dish,Price,Size,Bought at\nSoup,lots,2,yes\nSoup,7,3 kg,no\n")
    assert (open_folder(str(root), "en").derived / "data" / "schema.sql").read_text() == before
    assert "table.csv:2: Price is 'lots'" in notes(root)


def test_a_table_that_is_emptied_keeps_its_columns(make, tmp_path):
    root, _ = make(MENU)
    (tmp_path / "table.csv").write_text(MENU.splitlines()[0])
    assert stored(root, 'SELECT count(*), max(price) FROM "table"') == [(0, None)]


def test_a_trained_version_is_outdated_by_the_line_file_but_not_by_a_row(make, tmp_path):
    root, _ = make(MENU)
    trained_on = rules_key(open_folder(str(root), "en"))
    edit(tmp_path / "table.csv", "$7", "$70")
    assert rules_key(open_folder(str(root), "en")) == trained_on
    edit(root / "line.yaml", "Size: number", "Size: hidden")
    assert rules_key(open_folder(str(root), "en")) != trained_on


def test_a_later_column_is_reviewed(make, tmp_path):
    root, _ = make("Name,Team\nJoan Price,Packing\n", "staff.csv")
    (tmp_path / "staff.csv").write_text("Name,Team,Salary,Extension\nJoan Price,Packing,38250,204\n")
    assert stored(root) == [("Joan Price", "Packing", "204")]
    assert "'Salary' is off" in notes(root) and "'Extension' is not listed here" in notes(root)


def test_a_renamed_column_is_reviewed(make, tmp_path):
    root, _ = make("Name,Team,Phone\nJoan Price,Packing,555-010-7001\n", "staff.csv")
    edit(tmp_path / "staff.csv", "Phone", "Home phone")
    assert stored(root) == [("Joan Price", "Packing")]
    assert "there is no column 'Phone'" in read_findings(open_folder(str(root), "en")).mistakes[0]


def test_a_hidden_column_stays_off_under_a_new_name(make, tmp_path):
    root, _ = make(MENU, exclude=["Bought at"])
    edit(tmp_path / "table.csv", "Bought at", "Cost")
    refresh_folder(root)
    assert stored(root) == [("Soup", 4, 2), ("Pie", 7, 3)]
    assert "Cost" not in (root / "data" / "table.csv").read_text()
    assert "it may be the hidden 'Bought at'" in notes(root)


def test_a_listed_column_that_comes_to_hold_secrets_goes_off(make, tmp_path):
    root, _ = make("Site,Town,Way in\nNorth Depot,York,Side door\n")
    edit(tmp_path / "table.csv", "Side door", "Hedge7row!")
    assert stored(root) == [("North Depot", "York")]


def test_the_owner_turns_columns_on_and_off(make):
    root, _ = make("Name,Team,Mobile\nJoan Price,Packing,555-010-7001\n", "staff.csv")
    edit(root / "line.yaml", "Mobile: hidden", "Mobile: phone")
    edit(root / "line.yaml", "Team: category", "Team: hidden")
    assert stored(root) == [("Joan Price", "555-010-7001")]


def test_a_refresh_keeps_the_owners_comments_and_takes_a_new_source(make, tmp_path):
    root, _ = make(MENU)
    edit(root / "line.yaml", "Size: number", "Size: number  # in ladles")
    (tmp_path / "spring.csv").write_text(MENU.replace("Pie", "Salad"))
    refresh_folder(root, [str(tmp_path / "spring.csv")])
    assert "# in ladles" in (root / "line.yaml").read_text()
    edit(tmp_path / "spring.csv", "Soup", "Stew")
    assert [row[0] for row in stored(root)] == ["Stew", "Salad"]


def test_nothing_is_derived_again_until_its_inputs_change(make, monkeypatch):
    root, _ = make(MENU)
    first = open_folder(str(root), "en").derived
    with monkeypatch.context() as patch:
        patch.delattr(building, "derive")
        assert open_folder(str(root), "en").derived == first
    monkeypatch.setattr(derived, "code_key", lambda *_: "another release")
    assert open_folder(str(root), "en").derived != first


def test_the_owners_words_and_files_add_to_what_is_derived(make):
    root, _ = make(MENU)
    edit(root / "line.yaml", "Size: number", "Size: {kind: number, also: [scoop, 'ladle; <count>']}")
    edit(root / "line.yaml", "Dish: category", "Dish: {kind: category, also: platter}")
    files = {
        "en/cues.jsgf": "#JSGF V1.0;\ngrammar cues;\npublic <price_words> = tariff {like};",
        "en/entities.jsgf": "#JSGF V1.0;\ngrammar entities;\npublic <dish_name> = broth {Soup};",
        "frames.yaml": "slots: {mood: {}}",
        "data/schema.sql": "CREATE TABLE chef (name TEXT);",
        "data/chef.csv": "name\nAnn\n",
    }
    for name, text in files.items():
        (root / name).write_text(text)
    lexicon = open_lexicon(Settings(domain=str(root)))
    meant = {
        "scoops": "size_words",
        "platters": "noun",
        "ladle count": "size_words",
        "tariff": "price_words",
    }
    for said, concept in (meant | {"price": "price_words", "broth": "dish_name", "pie": "dish_name"}).items():
        assert concept in lexicon.spans(lexicon.words(said))[0].meanings
    frames = read_spec(lexicon.folder.shared_files("frames.yaml"), FramesFile)
    assert "mood" in frames.slots and "price" in frames.columns
    assert stored(root, "SELECT name FROM chef") == [("Ann",)]


@pytest.mark.parametrize(("given", "day"), [(None, 2), ("America/Denver", 1)])
def test_the_line_keeps_its_own_time_unless_told_otherwise(tours_folder, tmp_path, given, day):
    root = shutil.copytree(tours_folder, tmp_path / "tours")
    edit(root / "line.yaml", "# timezone: America/Denver", "timezone: Asia/Tokyo")
    settings = Settings(domain=str(root), timezone=given, today=datetime(2027, 3, 1, 20, tzinfo=UTC))
    with closing(Agent(settings)) as agent:
        assert agent.today() == date(2027, 3, day)


def test_a_folder_with_no_line_file_is_refreshed_too(make, tmp_path):
    root = shutil.copytree(open_folder(str(make(MENU)[0]), "en").derived, tmp_path / "written")
    (tmp_path / "table.csv").write_text(MENU + "Tea,$2,1,$1\n")
    refresh_folder(root, [str(tmp_path / "table.csv")])
    assert stored(root)[-1][0] == "Tea"
    edit(tmp_path / "table.csv", "Tea", "Jam")
    assert stored(root)[-1][0] == "Jam"
