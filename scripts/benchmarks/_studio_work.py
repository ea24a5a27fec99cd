"""Adds made-up labels and a made-up study to a full store, as a team would in the studio."""

import random
from dataclasses import replace

from sqlalchemy import select

from callframe.agent import Agent
from callframe.db.store.core import Store
from callframe.db.store.labels.consensus import Label
from callframe.db.store.labels.labels import add_labels
from callframe.db.store.labels.utterances import Utterances, utterance_id
from callframe.db.store.studies.outcomes import TaskOutcomes, task_name
from callframe.db.store.studies.studies import QuestionnaireAnswers, Studies, StudyCondition
from callframe.db.store.tables import calls, turn_summaries
from callframe.studio.studies.cards import make_cards
from callframe.studio.studies.design import default_form, design_from

CARDS = 12


def label_calls(store: Store, count: int) -> None:
    """A second person checks one in five, and disagrees with some."""
    own, turn, rng = Utterances(store, "flights", "en"), turn_summaries.c, random.Random(0)
    with store.transaction("read") as connection:
        query = select(turn.call_id, turn.number, turn.words, turn.intents).where(turn.intents != "")
        found = connection.execute(query.limit(count)).all()
    own.add_turns((row.call_id, row.number) for row in found)
    by_id = {utterance_id((row.call_id, row.number)): row for row in found}
    for author, names in (("first", list(by_id)), ("second", list(by_id)[::5])):
        labels = {}
        for name in names:
            intents = tuple(by_id[name].intents.split()) if rng.random() < 0.95 else ("other",)
            labels[name] = own.get(name).version, Label(author, by_id[name].words, intents)
        add_labels(own, labels)


def add_study(store: Store, agent: Agent, people: int) -> None:
    """Stored calls become its participants'."""
    studies, rng = Studies(store), random.Random(0)
    design = design_from(replace(default_form(agent), name="Greetings"), agent)
    design.conditions = [StudyCondition(name="brief"), StudyCondition(name="full")]
    study = studies.get(studies.create(design, make_cards(agent, CARDS, 0), "first"))
    studies.invite(study.id, people)
    with store.transaction("read") as connection:
        spare = list(connection.scalars(select(calls.c.id).where(calls.c.line == "browser")))
    for invited in studies.participants(study.id):
        studies.consent(study, invited, design.consent)
        while (person := studies.participant(invited.id)).card is not None:
            terms = {"caller": person.caller, "condition": person.condition, "task": task_name(person.card)}
            with store.transaction() as connection:
                connection.execute(calls.update().where(calls.c.id == spare.pop()).values(terms))
            TaskOutcomes(store).report(person, person.card, lambda _: rng.random() < 0.7, rng.random() < 0.8)
        ratings = [rng.randint(1, 5) for _ in design.statements]
        studies.answer(
            person, QuestionnaireAnswers(ratings=ratings, comments=["It was fine."] * len(design.questions))
        )
