"""One turn while the rules work on it. Rules and wording see its public attributes as `call`."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

from callframe.db.query import Inexpressible
from callframe.dialog.answers import Answer, Source
from callframe.dialog.context import MAX_HISTORY, Context, Topic
from callframe.dialog.spec import DialogFile
from callframe.dialog.topics import Topics, without
from callframe.slu.frames import UNKNOWN, Fill, Frame, Problem, Reading
from callframe.turn import Row

EFFECTS = (
    "resume",
    "accept",
    "hold",
    "forget",
    "undo",
    "expect",
    "read",
    "read_on",
    "fail",
    "wait",
    "hang_up",
)
_THAT_ONE = "it"


class Situation:
    def __init__(
        self,
        spec: DialogFile,
        topics: Topics,
        source: Source,
        signals: set[str],
        before: Context,
        event: str,
        reading: Reading,
        today: date,
    ) -> None:
        self._spec, self._topics, self._source = spec, topics, source
        self.before = before
        self.after = replace(before, pending=(), failures=0, silences=0)
        self.event = event  # start, speech, silence or too_long
        self.reading = reading
        self.today = today
        self.heard = {fill.slot: fill.value for fill in reading.fills if fill.slot in signals}
        frames = (replace(frame, fills=without(frame.fills, signals)) for frame in reading.frames)
        self._frames = [self._with_picked(frame) for frame in frames]
        self.ends_call = False
        self.first_row = 0  # where this turn's reading of rows starts
        self.inexpressible: Fill | None = None

    # What was said.

    def all_heard(self, signal: str) -> list[object]:
        """Every value of a signal, where `heard` has only the last."""
        return [fill.value for fill in self.reading.fills if fill.slot == signal]

    @property
    def requested(self) -> bool:
        """Whether the caller asked for something or gave a value."""
        return any(frame.intent or frame.fills or frame.problems for frame in self._frames)

    @property
    def gave_values(self) -> bool:
        return any(frame.fills or frame.problems for frame in self._frames)

    @property
    def problems(self) -> list[Problem]:
        return [problem for frame in self._frames for problem in frame.problems]

    @property
    def leftovers(self) -> list[str]:
        return [words for frame in self._frames for words in frame.leftovers]

    @property
    def doubtful(self) -> bool:
        return self.reading.confidence < self._spec.confirm_below

    @property
    def bad_pick(self) -> bool:
        """The caller pointed at a row that was not read out."""
        return isinstance(self.heard.get("pick"), int) and self._picked is None

    # What it would mean for the request.

    @cached_property
    def _proposed(self) -> list[Topic]:
        topics = [self.after.topic]
        for frame in self._frames:
            if frame.intent or frame.fills or frame.problems:
                topics.append(self._topics.merged(topics[-1], _with_unknown_values(frame)))
        return topics[1:] or topics

    @cached_property
    def answers(self) -> list[Answer]:
        found: list[Answer] = []
        try:
            for topic in self._proposed:
                fills, prefix = self._topics.active(topic), f"q{len(found) + 1}_" if found else ""
                found += self._source.answers(topic.task or "", self._topics.task(topic), fills, prefix)
        except Inexpressible as error:
            self.inexpressible = error.fill
            return []
        return found

    @property
    def missing(self) -> list[str]:
        return self._topics.missing(self._proposed[-1])

    @property
    def page(self) -> int:
        return self._spec.page

    @property
    def narrowing(self) -> str | None:
        """The slot to ask for in place of reading out a long result."""
        if len(self.answers) != 1 or len(self.answers[0].rows) <= self._spec.many or self.first_row:
            return None
        return None if self.heard.get("command") else self.answers[0].narrowing

    @property
    def has_more(self) -> bool:
        return bool(self.answers) and self.before.next_row < len(self.answers[-1].rows)

    def rows_to_read(self, answer: Answer) -> list[Row]:
        return answer.rows[self.first_row : self.first_row + (self.page if len(self.answers) == 1 else 1)]

    # Effects, which rules name under `do`.

    def apply(self, effect: str) -> None:
        getattr(self, f"_{effect}")()

    def _resume(self) -> None:
        """Takes up what was confirmed, with whatever the caller added to the yes."""
        confirmed = [replace(frame, leftovers=(), problems=()) for frame in self.before.pending]
        for frame in self._frames:
            if confirmed and not frame.intent:
                slots = [fill.slot for fill in frame.fills]
                confirmed[-1] = replace(
                    frame,
                    intent=confirmed[-1].intent,
                    fills=without(confirmed[-1].fills, slots) + frame.fills,
                )
            else:
                confirmed.append(frame)
        self._frames = confirmed
        self._reconsider()

    def _accept(self) -> None:
        topic = self._proposed[-1]
        refused = [problem.slot for problem in self.problems]
        topic = replace(topic, fills=without(topic.fills, refused), aside=without(topic.aside, refused))
        if topic != self.after.topic:
            history = (*self.after.history, self.after.topic)[-MAX_HISTORY:]
            self.after = replace(self.after, topic=topic, history=history, expected=None, next_row=0)

    def _hold(self) -> None:
        self.after = replace(self.after, pending=tuple(_with_unknown_values(frame) for frame in self._frames))

    def _forget(self) -> None:
        self.after = Context(history=(*self.after.history, self.after.topic)[-MAX_HISTORY:])
        self._reconsider()

    def _undo(self) -> None:
        *history, topic = self.after.history or (Topic(),)
        self.after = Context(topic, tuple(history))
        self._reconsider()

    def _expect(self) -> None:
        slots = [problem.slot for problem in self.problems] + self.missing
        self.after = replace(self.after, expected=slots[0] if slots else self.narrowing)

    def _read(self) -> None:
        rows: Sequence[Row] = []
        if not self.narrowing:
            rows = [row for answer in self.answers for row in self.rows_to_read(answer)]
            if len(self.answers) == 1 and not rows and (relaxed := self.answers[0].relaxed):
                rows = [relaxed.nearest]
        listed = tuple(row for row in rows if self._spec.identity in row)
        kept = (
            self.after.listed if rows and not listed else listed
        )  # a fare was read, so "it" is still the flight
        self.after = replace(
            self.after, listed=kept, next_row=self.first_row + len(rows), expected=self.narrowing
        )

    def _read_on(self) -> None:
        self.first_row = self.before.next_row
        self._read()

    def _fail(self) -> None:
        self.after = replace(self.after, failures=self.before.failures + 1)

    def _wait(self) -> None:
        self.after = replace(self.before, silences=self.before.silences + (self.event == "silence"))

    def _hang_up(self) -> None:
        self.ends_call = True

    def _reconsider(self) -> None:
        for name in ("_proposed", "answers"):
            self.__dict__.pop(name, None)

    @property
    def _picked(self) -> Row | None:
        pick, listed = self.heard.get("pick"), self.before.listed
        if pick == _THAT_ONE:
            return listed[0] if len({row[str(self._spec.identity)] for row in listed}) == 1 else None
        return listed[pick - (pick > 0)] if isinstance(pick, int) and abs(pick) <= len(listed) else None

    def _with_picked(self, frame: Frame) -> Frame:
        slot, row = self._spec.identity, self._picked
        new_subject = any(fill.slot in self._spec.subject for fill in frame.fills)
        # "Make it Monday" changes the search; only a question is about the row.
        if (
            not slot
            or row is None
            or new_subject
            or (self.heard["pick"] == _THAT_ONE and not frame.intent and frame.fills)
        ):
            return frame
        return replace(frame, fills=(*frame.fills, Fill(slot, slot, row[slot])))


def _with_unknown_values(frame: Frame) -> Frame:
    """An unknown name still takes its slot, so that an old value cannot answer in its place."""
    unknown = [Fill(item.slot, UNKNOWN, item.words) for item in frame.problems if item.reason == UNKNOWN]
    nearest = [fill for item in frame.problems for fill in item.nearest]
    return replace(frame, fills=(*frame.fills, *unknown, *nearest))
