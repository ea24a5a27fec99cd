"""The facts that identify callers. They are in a file of their own, which no domain's SQL can reach."""

import json
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from callframe.db.query.database import connect_to_file
from callframe.domain.folder import PARTS, Folder
from callframe.slu.identity.facts import Fact, FactEvidence
from callframe.slu.identity.records import PART, RECORDS_FILE, CallerRecord
from callframe.slu.identity.verdict import IdentityVerdict, judge

_NEAR = """
SELECT content FROM records WHERE id IN (
  SELECT record FROM anchors WHERE anchor IN (SELECT value FROM json_each(?))
  GROUP BY record HAVING count(DISTINCT fact) >= ?)
"""

logger = logging.getLogger(__name__)


def write_records(path: Path, facts: Sequence[Fact], records: Sequence[CallerRecord]) -> None:
    anchors = sorted(
        (f"{place}:{anchor}", number, place)
        for number, record in enumerate(records)
        for place, (fact, value) in enumerate(zip(facts, record.facts, strict=True))
        for anchor in (fact.anchors(value) if value else ())
    )
    contents = (json.dumps([record.key, record.first_cell, record.facts, record.name]) for record in records)
    path.touch(0o600)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE records (id INTEGER PRIMARY KEY, content TEXT)")
        database.execute(
            "CREATE TABLE anchors (anchor, record, fact, PRIMARY KEY (anchor, record)) WITHOUT ROWID"
        )
        database.executemany("INSERT INTO records VALUES (?, ?)", enumerate(contents))
        database.executemany("INSERT INTO anchors VALUES (?, ?, ?)", anchors)


def judge_records(folder: Folder, weighings: Sequence[FactEvidence]) -> IdentityVerdict | None:
    """Of those near what was heard, in all facts or all but one. None if they cannot be read."""
    wanted = [f"{place}:{anchor}" for place, heard in enumerate(weighings) for anchor in heard.anchors]
    assert folder.derived
    try:
        with closing(connect_to_file(folder.derived / PARTS / PART / RECORDS_FILE)) as database:
            found = database.execute(_NEAR, (json.dumps(wanted), len(weighings) - 1)).fetchall()
    except sqlite3.Error as error:
        logger.error("cannot read the callers' records: %s", error)
        return None
    contents = (json.loads(content) for (content,) in found)
    return judge(
        weighings, (CallerRecord(key, first, tuple(facts), name) for key, first, facts, name in contents)
    )
