"""What a table's callers must not hear. The tables are model-written, and the cards are test numbers."""

import re
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from callframe.cli import app
from callframe.domain.folder import Folder
from callframe.errors import CallframeError
from callframe.tables.deriving.derived import open_folder
from callframe.tables.deriving.refreshing import refresh_folder
from callframe.tables.embedded import data_notes, embedded_database
from callframe.tables.reading.secrets import ACCOUNT, CARD, SECRET, secret_in
from tests.tables.conftest import stored

CREW = """Name,Team,Extension,Home,Cell,Locker PIN,Takes,Yearly,Visa,Remarks
Joan Price,Packing,204,71 Birch Lane,555-010-7001,8362,Warfarin,38250,4242424242424242,owes a loan
Omar Haddad,Stores,205,9 Quay Road,555-010-7002,9471,Lithium,41750,5105105105105100,gate code is 6083
"""


def all_bytes(root):
    """Without the paths and digests, which may hold any figures."""
    folder = open_folder(str(root), "en")
    files = [*root.rglob("*.*"), *folder.derived.rglob("[!.]*.*"), embedded_database(folder)]
    kept = b"".join(path.read_bytes() for path in files).replace(bytes(root.parent), b"")
    return re.sub(rb"copied: \S+", b"", kept).lower()


def test_what_is_off_is_nowhere_in_the_folder_or_its_database(make):
    root, plan = make(CREW)
    assert [column.header for column in plan.columns] == ["Name", "Team", "Extension"]
    kept = all_bytes(root)
    assert b"packing" in kept
    cells = [cell for line in CREW.splitlines()[1:] for cell in line.split(",")[3:]]
    assert [cell for cell in cells if cell.lower().encode() in kept] == []


def test_new_says_what_is_off_and_how_to_turn_it_on(tmp_path):
    (tmp_path / "crew.csv").write_text(CREW)
    said = (
        CliRunner().invoke(app, ["new", str(tmp_path / "line"), "--from", str(tmp_path / "crew.csv")]).output
    )
    assert (
        "not plainly public; --include 'Cell' lets" in said and "looks secret; --include 'Locker PIN'" in said
    )
    assert "card numbers, which are never served" in said and "4242" not in said


def test_opting_in_gives_the_column_but_no_card_and_no_code_in_passing(make):
    root, _ = make(CREW, include=["yearly", "Remarks", "Visa"])
    assert [row[3:] for row in stored(root)] == [(38250, "owes a loan"), (41750, None)]


def test_a_secret_column_that_was_asked_for_stays_on_when_read_again(make, tmp_path):
    root, _ = make("Room,Wifi\nAttic,password: heron\n", include=["wifi"])
    (tmp_path / "table.csv").write_text("Room,Wifi\nAttic,password: crane\nBarn,4242 4242 4242 4242\n")
    assert stored(root) == [("Attic", "password: crane"), ("Barn", None)]


@pytest.mark.parametrize(
    ("name", "content", "on"),
    [
        ("patients", "Name,Department,Phone\nOla Berg,Oncology,555-010-1111", "Name"),
        ("sheet", "NAME,WARD,RX\nMARY JONES,B2,insulin", "NAME"),
        ("export", 'full_name,tier,email\n"Jones, Mary",gold,a@example.org', "full_name"),
        ("4b", "Name,Reading level,Collected by\nAmelia,3,gran\nOliver,2,dad", "Name"),
        ("list", "Name,Flat,Behind\nChidi Okafor,2a,yes\nWei Zhang,3b,no", "Name"),
        ("sheet", "Pupil,Subject,Mark\nXq Zzv,Art,7", "Pupil"),
        ("sheet", "Nom,Prénom,Maladie\nDupont,Marie,grippe", "Nom,Prénom"),
        ("sheet", "Name,Account No,Ref\nAnn,12345678,078-05-1120", "Name"),
        (
            "people",
            "First Name,Last Name,Dept,Work Email,Town,Rating,Hourly rate,Days\n"
            "Ann,Lee,IT,a@example.org,York,2,12,3",
            "First Name,Last Name,Dept,Work Email",
        ),
        ("staff", "Name,Role,Phone\nAnn Lee,Clerk,555-010-1111", "Name,Role,Phone"),
        ("staff", "Name,Location,Phone,Email\nAnn Lee,4 Elm Road,555-010-1111,ann@gmail.com", "Name"),
        (
            "sheet",
            "Name,Specialty,Clinic address,Phone,Fee ($),Accepting new patients,Mobile,Notes\n"
            "Dr. Ana Silva,Skin,2 Oak Road,555-010-1111,90,yes,555-010-2222,on leave",
            "Name,Specialty,Clinic address,Phone,Fee ($),Accepting new patients",
        ),
        ("sheet", "Order,Customer,Status,Gift message\n1001,Ann Lee,sent,love you", "Order,Status"),
        ("rooms", "Room,Guest,Complaint\n101,Ann Lee,noise\n102,Ann Lee,cold", "Room"),
        ("books", "Title,Author,Borrower\nJane Eyre,Charlotte Bronte,Ann Lee", "Title,Author"),
        ("rota", "Shift,Employee,Mobile\nEarly,Ann Lee,555-010-1111\nLate,Ann Lee,555-010-1111", "Shift"),
        ("sheet", "Dept,Address,Takes,Earnings\nIT,4 Elm Road,insulin,9\nIT,5 Elm Road,iron,8", "Dept"),
        ("wifi", "Network,Floor,Key\nGuest,2,sunflower", "Network,Floor"),
        ("sites", "Site,Town,Way in\nNorth Depot,York,Hedge7row!", "Site,Town"),
        ("lets", "Cottage,Sleeps,KeySafe,Alarm\nMill House,4,1234,5566", "Cottage,Sleeps"),
        ("sheet", "Tool,User,Pass\nBank,ann,sunflower", "Tool"),
        ("sheet", "Room,Seats,WiFi\nOak,4,Guest / sunny123", "Room,Seats"),
        ("cars", "Reg,Keeper,Fines\nAB12CDE,Ann Lee,2\nCD34EFG,Ann Lee,0", "Reg"),
        ("sheet", "Имя,Диагноз\nИван Петров,грипп", "Имя"),  # noqa: RUF001
        ("sheet", "Name,Allergens\nMary Jones,nuts", "Name"),
        # Things, all of whose columns are on.
        ("pets", "Name,Breed,Age\nBella,Collie,3\nMax,Pug,2", None),
        (
            "staff_menu",
            "Name,Colour,Barcode\nOlive Bread,red,4006381333931\nRolling Pin,tan,4012345678901",
            None,
        ),
        ("sheet", "Class,Instructor,Members,Phone\nYoga,Ann Lee,12,555-010-1111", None),
        ("wines", "Name,Region,Price\nLouis Martin,Loire,30", None),
        ("sheet", "Town,Wifi,Access\nYork,free,ramp\nHull,paid,stairs", None),
        ("speakers", "Name,Watts,Weight\nBoom Box,40,3\nTiny Tower,20,1", None),
        ("flights", "Flight,Gate,Code\nBA100,12,BA\nBA101,14,BA", None),
    ],
)
def test_the_columns_that_are_on(make, name, content, on):
    root, plan = make(content, f"{name}.csv")
    assert ",".join(column.header for column in plan.columns) == (on or content.splitlines()[0])
    assert None not in stored(root)[-1]
    # A column that line.yaml does not list, as when it comes later, fares as it did in `new`.
    rows, listed = stored(root), (root / "line.yaml").read_text()
    for entry in re.findall(r"(?m)^.*: hidden\n", listed):
        (root / "line.yaml").write_text(listed.replace(entry, ""))
        assert stored(root) == rows, entry


def test_people_known_only_by_their_email_are_not_served(make):
    with pytest.raises(CallframeError, match=r"every column is left out.*--include 'Plan'"):
        make("Email,Plan\nann@example.org,gold\n")


def test_people_that_a_key_leads_to_are_people_too(make, tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript("""
            CREATE TABLE employees (id INTEGER PRIMARY KEY, name TEXT, extension TEXT, town TEXT);
            CREATE TABLE stalls (title TEXT, aisle TEXT, keeper_id REFERENCES employees (id));
            INSERT INTO employees VALUES (1, 'Ann Lee', '204', 'Selby');
            INSERT INTO stalls VALUES ('Fruit', 'East', 1);
        """)
    kept = all_bytes(make(None, "shop.db", table="stalls")[0])
    assert b"fruit" in kept and b"ann lee" not in kept and b"selby" not in kept


@pytest.mark.parametrize(
    ("cell", "kind"),
    [
        ("paid with 4242-4242-4242-4242 12/29", CARD),
        ("amex 3782 822463 10005.", CARD),
        ("ref:5105105105105100x", CARD),
        ("4242424242424240", CARD),
        ("send it to GB82 WEST 1234 5698 7654 32 by May", ACCOUNT),
        ("SSN 078-05-1120", ACCOUNT),
        ("Sea view. The gate code is 4471", SECRET),
        ("code for the side door: 19A4", SECRET),
        ("PIN 0 4 1 7", SECRET),
        ("Wi-Fi password: daisy", SECRET),
        ("the password for guests is daisy chain", SECRET),
        ("login admin, pw daisy", SECRET),
        ("https://ann:daisy@example.org", SECRET),
        ("Wifi password on request", None),
        ("The password is printed on the router", None),
        ("Rolling pin, 300 mm", None),
        ("Combination lock with 4 dials", None),
        ("(41.97545600000000, -87.71409)", None),
        ("5550 1234 / 5550 5678", None),
        ("490154203237518", None),
        ("978-0-306-40615-7", None),
    ],
)
def test_secrets_by_their_look(cell, kind):
    assert secret_in(cell) == kind


def test_a_row_may_name_its_own_secret(make):
    root, _ = make("Topic,Answer\nWifi password,sunflower\nParking,Behind the shop\nAlarm code,4821\n")
    assert [answer for _, answer in stored(root)] == [None, "Behind the shop", None]


def test_secrets_that_come_later_are_left_out_too(make, tmp_path):
    root, _ = make("Hut,Notes\nPine,Sea view\n")
    (tmp_path / "table.csv").write_text("Hut,Notes\nPine,Sea view\nOak,keypad code 7719\n")
    assert stored(root) == [("Pine", "Sea view"), ("Oak", None)]
    assert "table.csv:3: Notes seems to hold a password" in data_notes(Folder(root, "en"))[0]
    refresh_folder(root)
    assert b"7719" not in all_bytes(root)
