"""Task cards for any domain.

Requests are drawn from the domain's examples, whose names are the database's, and put to the line. One that
is answered with a few rows becomes a card, which shows its meaning as facts and never its words.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import islice
from random import Random
from types import SimpleNamespace

from callframe.agent import Agent
from callframe.db.query.builder import IF_JOINED, Inexpressible
from callframe.db.query.fetching import with_rows
from callframe.db.query.results import QueryResult
from callframe.db.store.core import MAX_ROWS_KEPT, record_of
from callframe.db.store.task_cards import TaskCard, check_call
from callframe.dialog.context.state import Context, Topic
from callframe.dialog.context.topics import slots_in
from callframe.dialog.lookup.answers import Answer
from callframe.dialog.wording.templates import Macro
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.slu.semantics.frames import ANY, SlotValue, by_slot
from callframe.studio.studies.texts import study_files, texts_of

MAX_FACTS = 5
MAX_SENTENCES_TRIED = 3_000
CANDIDATES_FOR_A_CARD = 3
_OTHER = "*"


def open_and_make_cards(settings: Settings, count: int, seed: int) -> list[TaskCard]:
    with closing(Agent(settings)) as agent:
        return make_cards(agent, count, seed)


def make_cards(agent: Agent, count: int, seed: int) -> list[TaskCard]:
    """Fewer, if the domain has no more."""
    candidates = list(islice(_CardMaker(agent, seed).candidates(), count * CANDIDATES_FOR_A_CARD))
    if not candidates:
        raise CallframeError("no cards can be made: the line answers none of the requests in examples.jsgf")
    chosen, used = list[TaskCard](), Counter[object]()
    while candidates and len(chosen) < count:
        card = min(candidates, key=lambda card: sum(used[trait] for trait in _traits(card)) / len(card.facts))
        candidates.remove(card)
        chosen.append(card)
        used.update(_traits(card))
    return chosen


def _traits(card: TaskCard) -> list[object]:
    """What two cards should not have in common."""
    return [card.goal, (card.goal, *sorted(card.slots)), *card.facts]


class _CardMaker:
    def __init__(self, agent: Agent, seed: int) -> None:
        self._agent, self._random, manager = agent, Random(seed), agent.manager
        self._spec, self._texts = manager.rule_set.spec, texts_of(agent)
        self._now = datetime.combine(agent.today(), time())
        self._searches = manager.searches(self._now)
        self._follow_ups: dict[SlotValue, str] = {}  # each with words that ask for it
        self._macros: dict[tuple[str, str], Macro] = {}
        for part, arguments in (("goals", "a"), ("labels", "slot, fills"), ("values", "slot, fills")):
            for key, body in getattr(self._texts, part).items():
                self._macros[part, key] = Macro(f"study_{len(self._macros)}({arguments})", body, [part, key])
        self._phrases = agent.wording.phrases.extended(
            study_files(agent.lexicon.folder), list(self._macros.values())
        )

    def candidates(self) -> Iterator[TaskCard]:
        seen = set()
        examples = self._agent.lexicon.examples(MAX_SENTENCES_TRIED, self._random.getrandbits(32))
        for text in dict.fromkeys(example.text for example in examples):
            context, turn = self._agent.respond(Context(), [Hypothesis(text)], self._now)
            for slot, value in turn.slots.items():
                if len(turn.slots) == 1 and value in self._texts.follow_ups.get(slot, []):
                    self._follow_ups.setdefault(SlotValue(slot, slot, value), text)
            if turn.act != "answer" or context.expected or context.topic.goal:
                continue
            self._searches = self._agent.manager.searches(self._now)  # or it would keep every request's rows
            answers = self._agent.look_up(with_rows(self._searches.answers, context.topic))
            card = self._agent.look_up(with_rows(self._card, text, answers[0])) if len(answers) == 1 else None
            if card and (key := (card.goal, frozenset(card.facts))) not in seen and self._is_solved(card):
                seen.add(key)
                yield card

    def _card(self, text: str, answer: Answer) -> TaskCard | None:
        # Without the terms of sale, which depend on the day of the call: where they count, there is no card.
        fills = tuple(_on_any_week(fill) for fill in answer.fills if fill.kind != IF_JOINED)
        if not self._suits(answer, fills):
            return None
        askable = [fill for fill in self._follow_ups if all(row.get(fill.value) for row in answer.rows)]
        follow_up = self._random.sample(askable, min(len(askable), 1))
        goal, facts = self._worded(answer, [*fills, *follow_up])
        if not goal or not all(label and value for label, value in facts):
            return None
        rules, lookup = self._searches.source.builder.rules, answer.query.lookup
        identity = self._texts.identified_by.get(lookup, self._spec.identity or "")
        identified = identity in answer.rows[0]
        return TaskCard(
            goal=goal,
            facts=facts,
            solution=[text, *(self._follow_ups[fill] for fill in follow_up)],
            intents=list(rules.lookups[lookup].intent),
            slots=by_slot(tuple(map(_without_phrasing, fills))),
            column=identity if identified else next(iter(answer.rows[0])),
            rows=sorted({str(row[identity]) for row in answer.result}) if identified else [],
            asked=sorted(slots_in(fills) & set(rules.ignore)),
            follow_up=by_slot(tuple(follow_up)),
        )

    def _suits(self, answer: Answer, fills: Sequence[SlotValue]) -> bool:
        """Plain conditions that hold on any day, with an answer short enough to be taken in."""
        rules, slots = self._searches.source.builder.rules, slots_in(fills)
        exact = [fill.slot for fill in fills if fill.relation == "is"]
        task = self._searches.topics.task(Topic(answer.intent))
        return (
            len(slots) <= MAX_FACTS
            and bool(slots - {*rules.ignore, rules.count_slot})
            and slots.issuperset([*task.needs, *self._texts.always.get(answer.intent, [])])
            and slots.isdisjoint(rules.lookups[answer.query.lookup].ignore)
            and len(exact) == len(set(exact))
            and not any(fill.negated or fill.value == ANY for fill in fills)
            and 0 < len(answer.rows) <= MAX_ROWS_KEPT
            and not (answer.query.counts and not answer.rows[0]["count"])
            and not any(fill.value in list(slots) for fill in fills if fill.slot in rules.ignore)
            and self._is_same_query(answer, fills)
            and all(self._matters(answer, fill) for fill in fills if fill.relation != "is")
        )

    def _is_same_query(self, answer: Answer, fills: Sequence[SlotValue]) -> bool:
        try:
            return self._searches.source.query(answer.query.lookup, fills) == answer.query
        except Inexpressible:
            return False

    def _matters(self, answer: Answer, bound: SlotValue) -> bool:
        """The examples draw numbers at random, and a limit that rules nothing out is often absurd."""
        others = [fill for fill in answer.fills if fill != bound]
        wider = QueryResult(
            self._searches.source.fetched, self._searches.source.query(answer.query.lookup, others)
        )
        return wider.rows[: len(answer.result) + 1] != answer.result

    def _worded(self, answer: Answer, fills: Sequence[SlotValue]) -> tuple[str, list[tuple[str, str]]]:
        use = self._phrases.bind(call=SimpleNamespace(today=self._now.date(), main=answer, answers=[answer]))

        def text(part: str, key: str, *arguments: object) -> str:
            said = use((self._macros.get((part, key)) or self._macros[part, _OTHER]).name, *arguments)
            return said[:1].upper() + said[1:] if part != "values" else said

        facts, order = [], [*self._agent.parser.rules.slots]
        for slot in sorted(slots_in(fills), key=order.index):
            own = [fill for fill in fills if fill.slot == slot]
            label = text("labels", slot, slot, own)
            facts.append((label, label and text("values", slot, slot, own)))
        return text("goals", answer.intent, answer), facts

    def _is_solved(self, card: TaskCard) -> bool:
        """A week on, so that it does not hold for today alone."""
        context, records, later = Context(), [], self._now + timedelta(weeks=1)
        for text in card.solution:
            context, turn = self._agent.respond(context, [Hypothesis(text)], later)
            records.append(record_of(turn))
        return bool(check_call(card, records))


def _on_any_week(fill: SlotValue) -> SlotValue:
    """A card may be used weeks after it was made."""
    return replace(fill, value={"weekday": fill.value["weekday"]}) if fill.kind == "date" else fill


def _without_phrasing(fill: SlotValue) -> SlotValue:
    """Of a time, only its limits matter."""
    is_time = fill.kind == "time"
    return replace(fill, value={edge: fill.value[edge] for edge in ("from", "to")}) if is_time else fill
