"""Uploads, forms, publishing and going back, without a server."""

import sqlite3
from contextlib import closing
from datetime import datetime
from functools import partial

import pytest
from openpyxl import Workbook

from callframe.domain.line_file import read_line
from callframe.errors import CallframeError
from callframe.settings import Settings
from callframe.studio.line import edits, jobs
from callframe.studio.line.choosing import choose_line
from callframe.studio.line.drafts import Drafts
from callframe.studio.line.keys import read_keys
from callframe.studio.line.uploads import new_upload
from tests.studio.line.clinic import FILES, PATIENTS
from tests.transit.conftest import write_feed

BY_HAND = """# Ask Maya first.
name: Riverside  # as on the door
tables:
  treatments: ../treatments.csv
faq: faq.csv
book: {hours: Mon-Fri 9am-5pm, notify: "http://127.0.0.1:9/ours"}
"""
GROUP = """PRAGMA journal_mode = WAL;
CREATE TABLE languages (id INTEGER PRIMARY KEY, name);
CREATE TABLE doctors (id INTEGER PRIMARY KEY, name, fee);
CREATE TABLE doctor_languages (doctor_id REFERENCES doctors, language_id REFERENCES languages);
CREATE TABLE patients (id INTEGER PRIMARY KEY, name, doctor_id REFERENCES doctors);
CREATE VIEW fees AS SELECT fee FROM doctors;
INSERT INTO languages VALUES (1, 'Polish'), (2, 'Urdu');
INSERT INTO doctors VALUES (1, 'Anita Rao', '£120'), (2, 'Peter Novak', '£90');
INSERT INTO doctor_languages VALUES (1, 2), (2, 1);
INSERT INTO patients VALUES (1, 'Jo Bloggs', 1);
"""


def database_of(script):
    def write(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)

    return write


class Owner:
    def __init__(self, root):
        self.root, self.drafts = root, Drafts(root, "en")
        self.review = jobs.review(self.drafts, self.draft)

    @property
    def draft(self):
        return self.drafts.current()

    def do(self, editor, form=None, **fields):
        old = self.draft
        new, self.review, said = jobs.change(self.drafts, old, self.review, editor, form or fields)
        self.drafts.save(new, old.revision)
        return said

    def upload(self, name, content, **fields):
        path = new_upload(self.root, name)
        content(path) if callable(content) else path.write_text(content)
        return self.do(partial(jobs.add_file, path=path), fields)

    def publish(self):
        self.drafts.publish(self.draft.revision, "Maya")
        return read_line(self.root)

    def go_back(self, number):
        self.do(partial(edits.go_back, version=read_keys(self.drafts.versions(self.draft)[number - 1].text)))


@pytest.fixture
def owner(tmp_path):
    return Owner(tmp_path / "clinic")


@pytest.fixture
def by_hand(tmp_path):
    (root := tmp_path / "clinic").mkdir()
    (tmp_path / "treatments.csv").write_text(FILES["treatments.csv"])
    (root / "faq.csv").write_text(FILES["questions.csv"])
    (root / "line.yaml").write_text(BY_HAND)
    owner = Owner(root)
    assert owner.review.is_ready
    return owner


def test_people_are_private_even_as_the_first_file_until_callers_identify(owner):
    owner.upload("patients.csv", PATIENTS)
    table = owner.review.tables["patients"]
    assert (table.audience, table.why_closed) == ("nobody", "it is about private people")
    assert not owner.review.is_ready and "Bloggs" not in repr(owner.review)
    with pytest.raises(CallframeError, match="cannot prove who is calling"):
        owner.do(edits.edit_identity, {"table": "patients", "by.0": ["Postcode"]})
    owner.do(edits.edit_identity, {"table": "patients", "by.0": ["name", "Postcode", "Date of birth"]})
    table = owner.review.tables["patients"]
    assert (table.audience, table.heard) == ("own", ["Balance"])
    assert owner.review.is_ready and "Bloggs" not in repr(owner.review)


def test_a_private_column_stays_so_when_it_is_given_words_or_renamed(owner):
    owner.upload("treatments.csv", FILES["treatments.csv"])
    owner.do(edits.edit_table, {"table": "treatments", "heard.2": "no", "also.3": "entry", "also.1": "fee"})
    assert owner.review.tables["treatments"].heard == ["Treatment", "Price"]
    said = owner.upload("new.csv", FILES["treatments.csv"].replace("Supplier", "Maker"), table="treatments")
    assert "hidden until you say otherwise: Maker" in said
    assert owner.review.tables["treatments"].heard == ["Treatment", "Price"]
    owner.do(edits.edit_table, {"table": "treatments", "heard.2": "yes"})
    assert owner.review.tables["treatments"].heard == ["Treatment", "Price", "Maker"]
    assert owner.publish().tables["treatments"].columns["Price"].also == ["fee"]


def test_a_workbook_gives_all_its_sheets_and_opens_only_the_fullest(owner):
    book = Workbook()
    for name, text in (FILES | {"costs.csv": "Item,Cost\nGloves,3\nMasks,2"}).items():
        sheet = book.create_sheet(name.removesuffix(".csv").replace("slots", "March"))
        for line in text.splitlines():
            sheet.append(line.split(","))
    owner.upload("clinic.xlsx", book.save)
    audiences = {name: table.audience for name, table in owner.review.tables.items()}
    assert audiences == {"treatments": "anyone", "march": "slots", "costs": "nobody"}
    assert owner.review.faq.summary == "Questions: 2. Answers: 2"


def test_slots_that_are_no_longer_booked_are_not_served_and_keep_their_diary(owner):
    owner.upload("slots.csv", FILES["slots.csv"])
    diary = owner.publish().book.diary
    owner.do(edits.edit_bookings, source="nothing")
    assert owner.review.tables["slots"].audience == "nobody"
    hours = {"name.diary0": "Dr Lee", "hours.diary0": "Mon 9am-1pm", "closed": "2027-08-02 to 2027-08-13"}
    owner.do(edits.edit_bookings, {"source": "hours", "length": "20"} | hours)
    book = owner.publish().book
    assert (book.diary, book.hours, book.length) == (diary, {"Dr Lee": "Mon 9am-1pm"}, 20)
    assert [str(day) for day in book.closed[0]] == ["2027-08-02", "2027-08-13"]


def test_dates_that_could_be_read_two_ways_are_asked_about(owner):
    slots = "Date,Time\n01/02/2027,9:00\n03/02/2027,9:00\n"
    with pytest.raises(CallframeError, match="day or the month may come first"):
        owner.upload("slots.csv", slots)
    owner.upload("slots.csv", slots, date_order="dmy")
    assert owner.review.tables["slots"].summary.endswith("from 2027-02-01 to 2027-02-03")


def test_a_feed_makes_a_transit_line_which_takes_no_table(owner):
    owner.upload("gtfs.zip", write_feed)
    assert owner.review.is_ready and owner.review.feed.summary.startswith("Routes: ")
    assert "route 5" in [row[0] for row in owner.review.feed.sample.rows]
    with pytest.raises(CallframeError, match="but no table"):
        owner.upload("treatments.csv", FILES["treatments.csv"])


@pytest.mark.parametrize(
    "name", ["../../en/faq.csv", "..\\faq.csv", "/etc/faq.csv", "x://y/faq.csv", ".faq.CSV"]
)
def test_an_upload_lands_where_no_domain_looks(tmp_path, name):
    path = new_upload(tmp_path, name)
    assert (path.parents[1], path.name) == (tmp_path / "uploads", "faq.csv")


def test_nothing_that_could_be_run_is_taken(owner):
    for name in ("line.yaml", "cues.jsgf", "hook.py", "schema.sql", "wording.yaml.jinja", ""):
        with pytest.raises(CallframeError, match="must end in"):
            new_upload(owner.root, name)

    for script, problem in {
        "CREATE VIEW rows AS SELECT 1": "views are not read",
        "CREATE TABLE rows (a, b AS (a + 1))": "computed column",
        "CREATE VIRTUAL TABLE rows USING fts5(a)": "is virtual",
    }.items():
        with pytest.raises(CallframeError, match=problem):
            owner.upload("rows.csv", database_of(script))


def test_a_database_gives_its_linked_tables_and_keeps_people_private(owner):
    owner.upload("group.sqlite", database_of(GROUP))
    tables = owner.review.tables
    assert next(iter(tables)) == "doctors" and "fees" not in tables
    assert [name for name, table in tables.items() if table.audience != "anyone"] == ["patients"]
    assert tables["doctor_languages"].pairs == ["doctors", "languages"]
    assert owner.review.is_ready and "Bloggs" not in repr(owner.review)
    assert [path.name for path in owner.root.glob("uploads/*/*")] == ["group.sqlite"]
    with pytest.raises(CallframeError, match="none is called “languages”"):
        owner.upload("group.db", database_of(GROUP.replace(" languages", " tongues")), table="languages")


def test_a_database_may_have_only_questions_and_answers(owner):
    owner.upload("faq.db", database_of("CREATE TABLE faq AS SELECT 'Any lifts?' question, 'One.' answer"))
    assert owner.review.is_ready and owner.review.answers == ["One."]


def test_an_edit_by_hand_meanwhile_is_kept(by_hand):
    by_hand.do(edits.edit_calls, name="Mine", greeting="Hello.")
    seen = by_hand.draft.revision
    (by_hand.root / "line.yaml").write_text(theirs := BY_HAND.replace("Riverside", "Theirs") + "# More.\n")
    with pytest.raises(CallframeError, match="changed elsewhere"):
        by_hand.drafts.publish(seen, "Maya")
    assert by_hand.draft.lost == ["Name: “Mine” (was “Riverside”)."]
    by_hand.publish()
    assert (by_hand.root / "line.yaml").read_text() == theirs.replace("# More", "greeting: Hello.\n# More")


def test_going_back_restores_the_files_and_never_the_webhook(by_hand):
    by_hand.upload("questions.csv", "question,answer\nIs there parking?,No.\n")
    by_hand.do(edits.edit_bookings, source="nothing")
    assert not (by_hand.drafts.staged(by_hand.draft) / "faq.csv").exists()
    assert by_hand.publish().notify == "http://127.0.0.1:9/ours"
    assert not (by_hand.root / "faq.csv").exists()  # or its answers would still be given
    path = by_hand.root / "line.yaml"
    path.write_text(path.read_text().replace("/ours", "/newer"))
    by_hand.go_back(1)
    line = by_hand.publish()
    assert line.book.hours == "Mon-Fri 9am-5pm" and list(line.webhooks) == ["http://127.0.0.1:9/newer"]
    assert line.faq.original(by_hand.root).read_text() == FILES["questions.csv"]
    assert [one.author for one in by_hand.drafts.versions(by_hand.draft)] == [None, "Maya", None, "Maya"]


def test_an_upload_is_deleted_once_no_version_names_it(owner, monkeypatch):
    monkeypatch.setattr("callframe.studio.line.drafts.VERSIONS_KEPT", 2)
    (own := owner.root / "uploads" / "2026").mkdir(parents=True)
    for answer in "ABC":
        owner.upload("faq.csv", f"question,answer\nWhich?,{answer}\n")
        owner.publish()
    owner.upload("faq.csv", "question,answer\nWhich?,D\n")
    owner.drafts.discard(owner.draft.revision)
    assert sorted(path.read_text()[-2] for path in owner.root.rglob("faq.csv")) == ["B", "C"]
    assert own.is_dir()


def test_a_fix_changes_the_draft_and_is_published_as_a_dialog_test(by_hand):
    fix = partial(edits.fix_answer, now=datetime(2027, 3, 1, 9))
    by_hand.do(fix, said=["Any lifts?"], how="answer", answer="One.")
    by_hand.do(edits.remove, what="answer", name="Any lifts?")
    by_hand.do(fix, said=["hello", "Do you fit braces?"], how="answer", answer="Yes.")
    by_hand.do(fix, said=["Do you fit braces?"], how="answer", answer="No,\nsorry.")
    by_hand.do(
        fix,
        said=["a crown", "the damage"],
        how="word",
        word="damage",
        column="treatments:Price",
        expected="480",
    )
    line = by_hand.publish()
    assert line.answers == {"Do you fit braces?": "No, sorry."}
    assert line.tables["treatments"].columns["Price"].also == ["damage"]
    assert sorted(test.splitlines()[1:] for test in by_hand.drafts.tests().values()) == [
        ["today: 2027-03-01 09:00", "> Do you fit braces?", "< No, sorry."],
        ["today: 2027-03-01 09:00", "> a crown", "> the damage", "< 480"],
    ]


def test_a_bad_value_is_refused_by_its_name(by_hand):
    with pytest.raises(CallframeError, match="Department “billing”, hours: cannot"):
        fields = {"name": "billing", "to": "+44 20 7946 0958", "hours": "mornings"}
        by_hand.do(edits.edit_calls, {f"{name}.department0": value for name, value in fields.items()})
    assert not by_hand.draft.changes


def test_a_site_may_be_named_as_people_say_it(owner):
    owner.do(edits.edit_calls, embed="www.example.org\nhttp://localhost:8000")
    assert owner.draft.line.embed == ["https://www.example.org", "http://localhost:8000"]


def test_the_demonstration_answers_until_the_owners_line_is_published(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    served, line = choose_line(Settings(), is_named=False)
    assert served.domain == "flights"
    line.root.mkdir(parents=True)
    (line.root / "line.yaml").write_text(BY_HAND)
    assert choose_line(Settings(), is_named=False)[0].domain == str(line.root)
    for asked, is_named in [
        (Settings(), True),
        (Settings(db="a"), False),
        (Settings(domain="nowhere"), True),
    ]:
        assert choose_line(asked, is_named) == (asked, None)
