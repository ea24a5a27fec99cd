from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta

import pytest

from callframe.db.store.core import Store, utc_now
from callframe.db.store.deletion.deleting import delete_calls
from callframe.db.store.studies.outcomes import TaskOutcomes, Totals, task_name
from callframe.db.store.studies.studies import (
    MAX_PARTICIPANTS,
    QuestionnaireAnswers,
    Studies,
    StudyCondition,
    StudyDesign,
)
from callframe.db.store.task_cards import TaskCard
from callframe.errors import CallframeError
from callframe.turn import Turn

DESIGN = StudyDesign(
    name="Greetings",
    domain="flights",
    language="en",
    consent="Agree?",
    record=False,
    tasks=2,
    conditions=[StudyCondition(name=name) for name in "abc"],
    statements=[],
    questions=[],
)
CARD = TaskCard(goal="", facts=[], solution=[], intents=[], slots={}, column="")


@pytest.fixture
def store(location):
    with closing(Store(location)) as opened:
        yield opened


@pytest.fixture
def study(store):
    studies = Studies(store)
    return studies.get(studies.create(DESIGN, [CARD] * 8, "first"))


def join(store, study, count):
    studies = Studies(store)
    studies.invite(study.id, count)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda one: studies.consent(study, one, "Agree?"), studies.participants(study.id)))
    return studies.participants(study.id)


def place_call(store, person, *acts):
    call = store.start_call(
        line="browser", domain="", language="en", caller=person.caller, task=task_name(person.card)
    )
    for act in acts:
        store.add_turn(call, Turn(act, "", "words"))
    store.end_call(call, "hung_up")
    return call


def answered(records):
    return None if records[-1]["act"] == "wizard" else records[-1]["act"] == "answer"


def test_conditions_stay_even_and_get_the_same_cards_however_people_join_and_leave(store, study):
    people = join(store, study, 12)
    assert Counter(person.condition for person in people) == dict.fromkeys("abc", 4)
    for name in "abc":
        assert sorted(card for one in people if one.condition == name for card in one.cards) == [*range(8)]
    delete_calls(store, [], date.today(), [people[0].caller])
    *stayed, new = join(store, study, 1)
    assert (new.number, new.condition, set(new.cards)) == (13, people[0].condition, set(people[0].cards))
    assert stayed == people[1:]  # agreeing again changes nothing


def test_links_are_limited_and_a_study_with_participants_is_not_deleted(store, study):
    studies = Studies(store)
    with pytest.raises(CallframeError, match="at most 2,000"):
        studies.invite(study.id, MAX_PARTICIPANTS + 1)
    (person,) = join(store, study, 1)
    studies.answer(person, QuestionnaireAnswers(ratings=[], comments=[]))
    assert [(one.invited, one.joined, one.finished) for one in studies.overview()] == [(1, 1, 1)]
    with pytest.raises(CallframeError, match="close it instead"):
        studies.delete(study.id)


def test_a_ruling_goes_before_the_check_and_the_check_before_their_word(store, study):
    (person,), outcomes = join(store, study, 1), TaskOutcomes(store)
    assert not outcomes.report(person, person.card, answered, True)
    place_call(store, person, "reject", "reject")
    second = place_call(store, person, "ask")
    assert outcomes.report(person, person.card, answered, True)
    assert outcomes.report(person, person.card, answered, False)  # sent twice
    assert [(one.checked, one.reported) for one in outcomes.of_study(study.id)] == [
        (False, None),
        (False, True),
    ]

    def totals():
        return Totals(**vars(outcomes.totals(study.id)[person.id]) | {"seconds": 0})

    assert totals() == Totals(tasks=1, achieved=0, reports=1, reported=1, disputed=1, turns=3, rejections=2)
    outcomes.rule(person, second, True, "second")
    assert totals() == Totals(tasks=1, achieved=1, reports=1, reported=1, disputed=0, turns=3, rejections=2)
    outcomes.rule(person, second, None, "second")
    person = Studies(store).participant(person.id)
    assert person.tasks_done == 1
    place_call(store, person, "wizard")
    outcomes.note(person, person.card, answered)
    assert totals().tasks == 1
    outcomes.report(person, person.card, answered, True)
    assert totals() == Totals(tasks=2, achieved=1, reports=2, reported=2, disputed=1, turns=4, rejections=2)


def test_a_task_has_no_own_word_until_the_participant_gives_it(store, study):
    (person,), outcomes = join(store, study, 1), TaskOutcomes(store)
    place_call(store, person, "answer")
    outcomes.note(person, person.card, answered)
    totals = outcomes.totals(study.id)[person.id]
    assert (totals.tasks, totals.achieved, totals.reports, totals.disputed) == (1, 1, 0, 0)


def test_each_call_says_who_answered_it(store, study):
    (person,), outcomes = join(store, study, 1), TaskOutcomes(store)
    greeting, system = Turn("greet", "Hello."), Turn("answer", "So.", "words")
    wizard = replace(system, wizard={"name": "first", "mode": "suggestion"})
    ghost = replace(system, wizard={"name": "ghost", "mode": "ghost"})
    for turns in ([], [system], [wizard, Turn("unanswered", "", "words")], [wizard, system], [ghost]):
        call = place_call(store, person)
        for turn in (greeting, *turns):
            store.add_turn(call, turn)
    outcomes.note(person, person.card, answered)
    assert [(one.answered_by, one.wizards) for one in outcomes.of_study(study.id)] == [
        ("", ()),
        ("system", ()),
        ("wizard", ("first",)),
        ("system and wizard", ("first",)),
        ("ghost", ()),
    ]


def test_a_participant_expires_with_their_last_call_and_an_unused_link_does_not(store, study):
    studies, (caller, _) = Studies(store), join(store, study, 2)
    studies.invite(study.id, 1)
    call = place_call(store, caller, "answer")
    TaskOutcomes(store).note(caller, caller.card, answered)

    def left(days):
        studies.expire(utc_now() + timedelta(days=days))
        return [person.number for person in studies.participants(study.id)]

    assert (left(-1), left(1)) == ([1, 2, 3], [1, 3])
    delete_calls(store, [call], date.today())
    assert (TaskOutcomes(store).of_study(study.id), left(1)) == ([], [3])
