"""A study's results, by participant and by condition."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from callframe.db.store.core import Store
from callframe.db.store.studies.outcomes import SUCCESS_COLUMNS, TaskOutcomes, Totals
from callframe.db.store.studies.studies import Participant, Studies, Study, StudyCondition

_Z = 1.96  # for 95%


@dataclass(frozen=True)
class ConditionResults:
    """Those who were given one condition. Means are for each task."""

    name: str
    answer: str  # who was meant to answer
    answered: Counter[str]  # calls, by who did
    joined: int
    finished: int
    totals: Totals
    interval: tuple[float, float] | None  # of the share of tasks achieved
    ratings: list[list[int]]  # for each statement

    @property
    def rating(self) -> float | None:
        given = [rating for ratings in self.ratings for rating in ratings]
        return fmean(given) if given else None


@dataclass(frozen=True)
class StudyResults:
    study: Study
    people: list[tuple[Participant, Totals]]
    groups: list[ConditionResults]
    answered: Mapping[str, Counter[str]]  # each participant's calls, by who answered them


def read_results(store: Store, study: Study) -> StudyResults:
    totals = TaskOutcomes(store).totals(study.id)
    people = [(person, totals.get(person.id, Totals())) for person in Studies(store).participants(study.id)]
    answered = defaultdict[str, Counter[str]](Counter)
    for call in TaskOutcomes(store).of_study(study.id):
        if call.answered_by:
            answered[call.participant_id][call.answered_by] += 1
    groups = [_group(study, condition, people, answered) for condition in study.design.conditions]
    return StudyResults(study, people, groups, answered)


def success_interval(people: Sequence[Totals]) -> tuple[float, float] | None:
    """Wilson's. One person's tasks go well or badly together, so they count for less than their number.

    The effective number comes from the spread between people, and lies between that of people and of tasks.
    """
    people = [person for person in people if person.tasks]
    if not people:
        return None
    tasks, size = sum(person.tasks for person in people), float(len(people))
    share = sum(person.achieved for person in people) / tasks
    if size > 1 and 0 < share < 1:
        spread = sum((person.achieved - share * person.tasks) ** 2 for person in people)
        variance = size / (size - 1) * spread / tasks**2
        size = max(size, min(tasks, share * (1 - share) / variance)) if variance else tasks
    centre = share + _Z**2 / (2 * size)
    margin = _Z * (share * (1 - share) / size + _Z**2 / (4 * size**2)) ** 0.5
    scale = 1 + _Z**2 / size
    return max((centre - margin) / scale, 0), min((centre + margin) / scale, 1)


def participant_rows(results: StudyResults) -> Iterator[list[object]]:
    """With a heading."""
    design = results.study.design
    yield [
        *("participant", "caller", "condition", "status", "consented_at", "tasks", "achieved"),
        *("achieved_by_own_word", "turns", "rejections", "seconds", "tasks_with_own_word", "answered_by"),
        *(*design.statements, *design.questions),
    ]
    for person, totals in results.people:
        if person.consented_at:
            answers = [*person.answers.ratings, *person.answers.comments] if person.answers else []
            yield [
                *(person.number, person.caller, person.condition, person.status),
                *(
                    f"{person.consented_at:%Y-%m-%dT%H:%M:%SZ}",
                    totals.tasks,
                    totals.achieved,
                    totals.reported if totals.reports else None,
                ),
                *(totals.turns, totals.rejections, round(totals.seconds, 1), totals.reports),
                "; ".join(f"{who}: {calls}" for who, calls in results.answered[person.id].most_common()),
                *(answers or [None] * (len(design.statements) + len(design.questions))),
            ]


def call_rows(store: Store, study: Study) -> Iterator[list[object]]:
    """With a heading."""
    calls, people = TaskOutcomes(store).of_study(study.id), Studies(store).participants(study.id)
    by_id = {person.id: person for person in people}
    yield [
        *("participant", "condition", "task", "card", "goal", "facts", "call", *SUCCESS_COLUMNS, "ruled_by"),
        *("turns", "rejections", "seconds", "answered_by", "wizards"),
    ]
    for call in calls:
        if person := by_id.get(call.participant_id):
            card, said = study.cards[call.card], [getattr(call, name) for name in SUCCESS_COLUMNS]
            yield [
                *(person.number, person.condition, person.cards.index(call.card) + 1, call.card + 1),
                *(card.goal, "; ".join(map(": ".join, card.facts)), call.call_id),
                *(None if verdict is None else int(verdict) for verdict in said),
                *(call.ruled_by, call.turns, call.rejections, round(call.seconds, 1)),
                *(call.answered_by, "; ".join(call.wizards)),
            ]


def _group(
    study: Study,
    condition: StudyCondition,
    people: Sequence[tuple[Participant, Totals]],
    answered: Mapping[str, Counter[str]],
) -> ConditionResults:
    own = [(person, totals) for person, totals in people if person.condition == condition.name]
    each = [totals for _, totals in own]
    answers = [person.answers for person, _ in own if person.answers]
    ratings = [
        [rating for given in answers if (rating := given.ratings[place])]
        for place in range(len(study.design.statements))
    ]
    summed = Totals(*map(sum, zip(*(vars(totals).values() for totals in each), strict=True)))
    calls = sum((answered[person.id] for person, _ in own), Counter[str]())
    return ConditionResults(
        condition.name,
        condition.answer,
        calls,
        len(own),
        len(answers),
        summed,
        success_interval(each),
        ratings,
    )
