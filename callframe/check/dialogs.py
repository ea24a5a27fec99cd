"""Runs a domain's dialog tests, and reports the rules and phrases that none of them reaches."""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import partial
from pathlib import Path

from callframe.agent import Agent, Step
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store
from callframe.db.transactions import StockLookup, StoreErrand, TransactionResult
from callframe.domain.files import read_text
from callframe.errors import DomainError
from callframe.nbest import Hypothesis, with_posteriors

_LINE = re.compile(r"(?P<mark>[<>!]|\w+:)\s*(?P<rest>.*)")
_CODE = "{code}"  # stands for the code of the file's latest booking
_STORE_FAILURES = ("sold_out", "failed", "unsure", "locked")


@dataclass
class DialogReport:
    scripts: int = 0
    failures: list[DomainError] = field(default_factory=list)
    unreached: list[DomainError] = field(default_factory=list)


def run_dialogs(agent: Agent) -> DialogReport:
    report, fired = DialogReport(), set[str]()
    with agent.wording.phrases.recording() as said:
        for path in sorted((agent.lexicon.folder.spoken / "dialogs").glob("*.txt")):
            calls = run_script(agent, path, fired)
            report.scripts += len(calls)
            report.failures += [failure for failures in calls for failure in failures]
    rule_set = agent.manager.rule_set
    report.unreached += [
        rule_set.mistake_in(rule, f"no dialog test reaches the rule {rule.name}")
        for rule in rule_set.rules
        if rule.name not in fired
    ]
    report.unreached += agent.wording.phrases.mistakes_besides(said, "no dialog test reaches the phrase")
    return report


def run_script(agent: Agent, path: Path, fired: set[str]) -> list[list[DomainError]]:
    """The failures of each call in the file. The rules that fire are added to `fired`."""
    with scratch_booking_service() as booking_service:
        runner = DialogTestRunner(agent, booking_service, fired)
        return [runner.play(path, call) for call in _calls(path)]


@contextmanager
def scratch_booking_service() -> Iterator[BookingService]:
    """Its bookings go to a store that is thrown away."""
    with tempfile.TemporaryDirectory() as scratch, closing(Store(f"{scratch}/store.sqlite")) as store:
        yield BookingService(store)


def _calls(path: Path) -> Iterator[list[tuple[int, str]]]:
    call: list[tuple[int, str]] = []
    for number, line in enumerate([*read_text(path).splitlines(), ""], start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            call.append((number, line.strip()))
        elif call and not line.strip():
            yield call
            call = []


class DialogTestRunner:
    """Plays one file's calls. They share a store and, until one sets another, a date."""

    def __init__(self, agent: Agent, booking_service: BookingService, fired: set[str]) -> None:
        self._agent, self._booking_service, self._fired = agent, booking_service, fired
        self._today: date | None = None
        self._code = ""
        self._forced: TransactionResult | None = None

    def play(self, path: Path, call: list[tuple[int, str]]) -> list[DomainError]:
        """Stops at the first failure, since the later checks rest on it."""
        step = self.greet()
        for number, line in call:
            try:
                step = self.follow(line, step, f"{path.stem[:20]}:{call[0][0]}")
            except ValueError as error:
                return [DomainError(path, number, str(error))]
        return []

    def greet(self) -> Step:
        return self._noted(self._agent.greet(today=self._today))

    def follow(self, line: str, step: Step, call_id: str) -> Step:
        """Raises ValueError for a line that is malformed, or a check that fails."""
        parts = _LINE.fullmatch(line.replace(_CODE, self._code))
        if not parts:
            raise ValueError("a line starts with >, <, ! or a word and a colon")
        mark, rest = parts["mark"].lower(), parts["rest"]
        agent, context = self._agent, step[0]
        match mark:
            case ">":
                step = agent.respond(context, _hypotheses(rest), self._today)
            case "keys:":
                step = agent.press(context, rest, self._today)
            case "silence:":
                for _ in range(int(rest or 1)):
                    step = self._noted(agent.prompt_after_silence(step[0], self._today))
            case "today:":
                self._today = (datetime if ":" in rest else date).fromisoformat(rest)
            case "store:" if rest in _STORE_FAILURES:
                self._forced = TransactionResult(rest)  # type: ignore[arg-type]
            case _:
                _check(mark, rest, step)
        return self._noted(agent.settle(step, partial(self._run, call_id), self._today))

    def _run(self, call_id: str, transaction: StoreErrand) -> TransactionResult:
        if isinstance(transaction, StockLookup):  # it is no transaction, so a forced ending waits
            return self._booking_service.run(call_id, transaction)
        outcome, self._forced = self._forced or self._booking_service.run(call_id, transaction), None
        self._code = outcome.booking.code if outcome.booking else self._code
        return outcome

    def _noted(self, step: Step) -> Step:
        self._fired.update(step[1].rules)
        return step


def _hypotheses(text: str) -> tuple[Hypothesis, ...]:
    """`to boston | to austin` is a recogniser that cannot tell which."""
    return with_posteriors(
        Hypothesis(option.strip(), -0.1 * rank) for rank, option in enumerate(text.split(" | "))
    )


def as_written(value: object) -> str:
    """A slot's value in a `state:` line."""
    return str(value.get("date", json.dumps(value)) if isinstance(value, dict) else value)


def _check(mark: str, wanted: str, step: Step) -> None:
    turn = step[1]
    found: object
    if mark in "<!":
        if (wanted.casefold() in turn.reply.casefold()) != (mark == "<"):
            raise ValueError(
                f"the reply should {'not ' * (mark == '!')}hold {wanted!r}, and it is: {turn.reply}"
            )
        return
    if mark == "state:":
        slot, _, wanted = (part.strip() for part in wanted.partition("="))
        found = as_written(turn.state.get(slot, ""))
    elif mark in ("act:", "rows:"):
        found = turn.act if mark == "act:" else "none" if turn.rows is None else len(turn.rows)
    else:
        raise ValueError(f"cannot check {mark!r}: there are act, rows and state")
    if str(found).casefold() != wanted.casefold():
        raise ValueError(
            f"{mark} expected {wanted or 'nothing'}, got {found or 'nothing'}; the reply is: {turn.reply}"
        )
