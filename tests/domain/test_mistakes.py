"""A mistake in a domain's folder is reported with its file and line."""

import shutil

import pytest

from callframe.agent import Agent
from callframe.domain.folder import SHIPPED
from callframe.errors import CallframeError, DomainError
from callframe.settings import Settings

MISTAKES = [
    ("frames.yaml", "- origin: from <place>", "- origin: frm <place>", "no concept named 'frm'"),
    ("frames.yaml", "- origin: from <place>", "- orgin: from <place>", "no slot named 'orgin'"),
    ("frames.yaml", "- origin: from <place>", "- origin: <from> <place>", "exactly one head"),
    ("frames.yaml", "  date: {type: date", "  date: {type: day", "slots.date.type"),
    ("frames.yaml", "  stops: {type: number}", "  stops: type: number", "not allowed here"),
    ("frames.yaml", "  stops: {type: number}", "  stops: 2027-13-45", "cannot read this timestamp"),
    ("frames.yaml", "  stops: {type: number}", "  stops: &s [*s]", "with its aliases written out"),
    ("sql.yaml", "  stops: flight.stops", "  stops: flight.stop_count", "no such column"),
    ("dialog.yaml", "subject: [origin,", "subject: [orgin,", "no slot named 'orgin'"),
    ("dialog.yaml", "subject: [origin,", "subjects: [origin,", "not permitted"),
    ("dialog.yaml", "do: [unchoose,", "do: [count_it,", "no effect 'count_it'"),
    ("en/wording.yaml", "  ask_city: Which city?", "  ask_city: Which {{ city?", "ask_city"),
]


def edit(path, old, new):
    text = path.read_text()
    path.write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize(("file", "old", "new", "cause"), MISTAKES)
def test_mistake(flights_copy, file, old, new, cause):
    line = edit(flights_copy / file, old, new)
    with pytest.raises(DomainError, match=cause) as raised:
        Agent(Settings(domain=str(flights_copy)))
    assert str(raised.value).startswith(f"{flights_copy / file}:{line}: ")


def test_wording_cannot_reach_into_python(flights_copy):
    edit(flights_copy / "en/wording.yaml", "  greeting: ", "  greeting: Hi {{ call.__class__.__mro__ }} ")
    with pytest.raises(DomainError, match="unsafe"):
        Agent(Settings(domain=str(flights_copy))).greet()


def test_a_domain_with_nothing_to_learn_from_names_the_missing_file(tmp_path):
    folder = shutil.copytree(SHIPPED / "restaurants", tmp_path / "restaurants")
    (folder / "en/examples.jsgf").unlink()
    with pytest.raises(CallframeError, match=r"examples\.jsgf is missing"):
        Agent(Settings(domain=str(folder)))
