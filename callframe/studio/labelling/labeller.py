"""What one person sees and does on the labelling pages. All of it blocks, so it runs in a thread."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date
from typing import Any

from callframe.call.services import Services
from callframe.db.store.calls.recordings import Recordings
from callframe.db.store.labels.agreement import agreement, intent_counts, state_counts
from callframe.db.store.labels.audio import speech_times
from callframe.db.store.labels.consensus import Label, LabelState, latest_by_person, plain_text
from callframe.db.store.labels.labels import add_labels, undo_labels
from callframe.db.store.labels.queues import LabelQueues, QueueName
from callframe.db.store.labels.reviews import LabelReviews
from callframe.db.store.labels.utterances import Utterance, row, turn_key_of
from callframe.errors import CallframeError
from callframe.learn.labelling.guide import with_verified
from callframe.learn.labelling.suggestions import LabelSuggester, SlotMark, SuggestedLabel
from callframe.slu.semantics.dialog_state import DialogState
from callframe.studio.shell import utterances_of

VERIFIED_IN_GUIDE = 200  # the newest
LISTED = 30
OTHER_HYPOTHESES = 3

Page = dict[str, Any]


class Labeller:
    def __init__(self, services: Services, author: str) -> None:
        self.utterances = utterances_of(services)
        self.queues = LabelQueues(self.utterances, author)
        self._author, self._parser = author, services.agent.parser
        self._suggester, self._reviews = LabelSuggester(self._parser), LabelReviews(self.utterances)

    def editor(self) -> Page:
        return self._page() | {
            "intents": self._intents(),
            "slots": {name: slot.tags for name, slot in self._suggester.slots.items()},
            "other": self._parser.models.intents.no_task[0],
        }

    def guide(self) -> Page:
        """It has no examples from the grammars until the first review has drawn them."""
        drawn = self._reviews.last().guide
        cases = with_verified(drawn, self._suggester, self._latest(LabelState.VERIFIED, VERIFIED_IN_GUIDE))
        rules, (other, *no_task) = self._parser.rules, self._no_task()
        notes = dict.fromkeys([*rules.cases, *(slot.intent or "" for slot in rules.slots.values())], "")
        notes |= {other: "Whatever the line cannot serve."} | dict.fromkeys(
            no_task, "Asks for no task itself."
        )
        named = [
            ("intents", name, notes.get(name, "The domain has no frame for it.")) for name in self._intents()
        ]
        named += [("slots", name, ", ".join(slot.tags)) for name, slot in self._suggester.slots.items()]
        entries = [
            {"part": part, "name": name, "note": note} | cases[part].get(name, {"yes": [], "no": []})
            for part, name, note in named
        ]
        return {"finished": drawn is not None, "entries": entries}

    def clusters(self) -> Page:
        return self._page() | {
            "clusters": self._reviews.clusters(self.queues.unclaimed()),
            "intents": self._intents(),
        }

    def agreement(self) -> Page:
        latest = [
            found
            for state in (LabelState.LABELLED, LabelState.VERIFIED)
            for found in self._latest(state, LISTED)
        ]
        latest.sort(key=lambda found: found.labels[-1].at, reverse=True)
        return self._page() | {
            "agreement": agreement(self.utterances),
            "states": state_counts(self.utterances),
            "disputes": [
                (found.id, self._opinions(found)) for found in self._latest(LabelState.DISPUTED, LISTED)
            ],
            "latest": latest[:LISTED],
        }

    def show(self, queue: QueueName, name: str | None = None) -> Page:
        """The named utterance, or else the queue's next."""
        found, is_ours = (
            (self._get(name), self.queues.claim(name)) if name else (self.queues.next(queue), True)
        )
        return {"item": found and self._item(found) | {"taken": not is_ours}, "counts": self.queues.counts()}

    def reread(self, name: str, text: str) -> Page:
        found, text = self._get(name), plain_text(text)
        return {"text": text, **asdict(self._suggest(text, *self._records(found)))}

    def save(
        self, name: str, version: int, text: str, intents: Sequence[str], marks: Sequence[SlotMark]
    ) -> str | None:
        """The utterance's new state, or None if its labels are no longer those that the person saw."""
        label = Label(self._author, text, self._named(intents), self._suggester.tags(text, marks)).checked()
        return (
            self._get(name).consensus.state if add_labels(self.utterances, {name: (version, label)}) else None
        )

    def save_many(self, versions: Mapping[str, int], intent: str) -> list[str]:
        """Their slots stay unmarked. Those that someone labelled meanwhile are left as they are."""
        intents = self._named([intent])
        labels = {
            found.id: (versions[found.id], Label(self._author, found.heard, intents).checked())
            for found in self.utterances.find(row.id.in_(versions))
        }
        return list(add_labels(self.utterances, labels))

    def undo(self, names: Sequence[str]) -> int:
        return undo_labels(self.utterances, self._author, names)

    def _page(self) -> Page:
        return {"counts": self.queues.counts(), "review": self._reviews.last()}

    def _latest(self, state: LabelState, limit: int) -> list[Utterance]:
        return self.utterances.find(row.state == state, order=[row.changed_at.desc()], limit=limit)

    def _no_task(self) -> list[str]:
        """Without those for parts that this line lacks, such as the replies in a form."""
        classifier = self._parser.models.intents
        other, *rest = classifier.no_task
        return [other, *(name for name in rest if name in classifier.intents)]

    def _intents(self) -> list[str]:
        """The domain's, then any that labellers have added."""
        classifier = self._parser.models.intents
        own = [
            *sorted({*classifier.intents, *self._parser.rules.cases} - {*classifier.no_task}),
            *self._no_task(),
        ]
        return list(dict.fromkeys([*own, *sorted(intent_counts(self.utterances))]))

    def _named(self, intents: Sequence[str]) -> tuple[str, ...]:
        known = {name.casefold(): name for name in reversed(self._intents())}
        return tuple(known.get(plain_text(name).casefold(), name) for name in intents)

    def _get(self, name: str) -> Utterance:
        self.utterances.add_turns(filter(None, [turn_key_of(name)]))
        if found := self.utterances.get(name):
            return found
        raise CallframeError(
            "there is no such turn with words in this domain and language; was its call deleted?"
        )

    def _records(self, found: Utterance) -> tuple[Page, Page]:
        """Of the turn before, and of the turn itself. An imported sentence has neither."""
        if found.call_id is None or found.turn is None:
            return {}, {}
        before, record = (self.utterances.record(found.call_id, found.turn - back) or {} for back in (1, 0))
        return before, record

    def _suggest(self, text: str, before: Page, record: Page) -> SuggestedLabel:
        state = before.get("state", {})
        task = state.get("task") if state.get("task") in list(self._parser.rules.cases) else None
        expected = state.get("expected") if state.get("expected") in list(self._parser.rules.slots) else None
        as_heard = text == plain_text(record.get("transcript", ""))
        return self._suggester.suggest(
            text, DialogState(date.today(), task, expected), as_heard and record.get("act") == "reject"
        )

    def _opinions(self, found: Utterance) -> list[Page]:
        return [
            vars(label) | {"marks": list(map(asdict, self._suggester.marks(label.tags or ())))}
            for label in latest_by_person(found.labels)
        ]

    def _item(self, found: Utterance) -> Page:
        before, record = self._records(found)
        label = found.consensus.label
        text = label.text if label else found.heard
        suggestion = asdict(self._suggest(text, before, record))
        if label:
            suggestion["intents"] = label.intents
        if label and label.tags:
            suggestion["marks"] = list(map(asdict, self._suggester.marks(label.tags)))
        times = speech_times(record)
        others = [heard for heard, _ in found.nbest or () if heard != text]
        return suggestion | {
            "id": found.id,
            "version": found.version,
            "call": found.call_id,
            "turn": found.turn,
            "state": found.consensus.state,
            "text": text,
            "others": others[:OTHER_HYPOTHESES],
            "prompt": before.get("written") or before.get("reply"),
            "reply": record.get("written") or record.get("reply"),
            "rejected": record.get("act") == "reject",
            "wizard": record.get("wizard"),
            "recorded": bool(
                times and Recordings(self.utterances.store).seconds(found.call_id or "") > times[0]
            ),
            "opinions": self._opinions(found),
            "suggested": found.suggested,
        }
