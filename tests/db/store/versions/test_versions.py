from contextlib import closing
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest

from callframe.db.store.core import Store
from callframe.db.store.tables import calls
from callframe.db.store.versions import training as versions_training
from callframe.db.store.versions.model_cache import ModelCache, version_at
from callframe.db.store.versions.training import KEPT, TrainingResult, Trainings
from callframe.db.store.versions.versions import Versions, erase, versions_trained_on
from callframe.errors import CallframeError


@pytest.fixture
def store(location):
    with closing(Store(location)) as opened:
        yield opened


@pytest.fixture
def line(store):
    return Versions(store, "flights", "en")


def result(line, call_ids=(), no_worse=True):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("trained/words.json", "a caller's words")
    live = line.live()
    return TrainingResult(
        file.getvalue(), {"objections": []}, {"fixed": []}, call_ids, live and live.id, no_worse
    )


def begin(line):
    Trainings(line).ask("first")
    return Trainings(line).claim()


def train(line, *arguments, **options):
    Trainings(line).finish(begin(line), result(line, *arguments, **options))
    return line.all()[0]


def call(store):
    return store.start_call(line="browser", domain="flights", language="en")


def delete(store, call_id):
    with store.transaction() as connection:
        erase(connection, versions_trained_on(connection, [call_id]))
        connection.execute(calls.delete().where(calls.c.id == call_id))


def states(line):
    return [(version.number, version.state, version.live) for version in line.all()]


def test_one_training_runs_at_a_time_over_all_lines(store, line):
    french = Versions(store, "flights", "fr")
    first = begin(line)
    assert (begin(line), begin(french)) == (None, None)
    assert (states(line), states(french)) == ([(1, "training", False)], [(1, "waiting", False)])
    Trainings(line).finish(first, result(line))
    assert Trainings(french).claim().number == 1
    assert (line.live().promoted_by, french.live()) == ("first", None)


def test_a_training_whose_server_was_killed_lapses(line, monkeypatch):
    lost = begin(line)
    assert Trainings(line).claim() is None
    assert states(line) == [(1, "training", False)]
    with monkeypatch.context() as patch:
        patch.setattr(versions_training, "ABANDONED_AFTER", timedelta(seconds=-1))
        Trainings(line).claim()
    assert "server that was training it stopped" in line.all()[0].problem
    with pytest.raises(CallframeError, match="given up"):
        Trainings(line).finish(lost, result(line))
    assert train(line).live


def test_a_worse_version_waits_and_a_persons_choice_is_not_overruled(line):
    first, worse = train(line), train(line, no_worse=False)
    assert line.live().id == first.id
    third, outcome = begin(line), result(line)
    line.make_live(worse.id, "second")
    Trainings(line).finish(third, outcome)
    assert (line.live().id, line.live().follows) == (worse.id, first.id)
    with pytest.raises(CallframeError, match="cannot go live"):
        line.make_live("gone", "second")
    assert line.live().id == worse.id
    line.make_live(None, "second")
    assert line.live() is None


def test_old_versions_are_pruned_but_never_the_live_one(line):
    train(line)
    for _ in range(KEPT + 2):
        train(line, no_worse=False)
    assert [version.number for version in line.all()] == [*range(KEPT + 3, 3, -1), 1]


def test_deleting_a_call_erases_what_learned_from_it_and_has_it_replaced(store, line):
    kept, gone = call(store), call(store)
    first, second = train(line, [kept]), train(line, [kept, gone])
    model_cache = ModelCache(line)
    folders = [model_cache.trained(version) for version in (first, second)]
    assert (version_at(folders[1]), (folders[1] / "words.json").read_text()) == (
        second.id,
        "a caller's words",
    )
    delete(store, gone)
    model_cache.sweep()
    assert [folder.parents[1].exists() for folder in folders] == [True, False]
    assert (states(line), line.findings(second.id)) == ([(2, "erased", True), (1, "ready", False)], None)
    with pytest.raises(CallframeError, match="no longer in the store"):
        line.archive(second.id)

    trainings = Trainings(line)
    third = trainings.claim() or trainings.claim()
    assert (third.replaces, line.calls_of(third.replaces)) == (second.id, {kept})
    trainings.fail(third, "there are no labels to learn from")
    assert (line.live(), trainings.claim(), trainings.claim()) == (None, None, None)


def test_a_call_that_is_deleted_during_training_starts_it_again(store, line):
    gone, version = call(store), begin(line)
    delete(store, gone)
    Trainings(line).finish(version, result(line, [gone]))
    assert states(line) == [(2, "waiting", False), (1, "failed", False)]
    assert line.findings(version.id) is None
