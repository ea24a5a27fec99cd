"""Writes a stored call as a dialog test that passes.

A test's words are typed, so the line does not doubt them as it doubted speech. The call is therefore played
again, to find which of its turns, given in which way, take the line along the same path.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from itertools import count

from callframe.agent import Agent, Step
from callframe.check.dialogs import DialogTestRunner, as_written, scratch_booking_service
from callframe.db.store.summaries import one_line
from callframe.settings import Settings
from callframe.turn import Turn, TurnRecord

MAX_TURNS = 200
PATHS_KEPT = 4
RIVALS = 3  # hypotheses that stand for a doubtful turn

_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


@dataclass(frozen=True)
class _Path:
    lines: tuple[str | None, ...]  # one for each turn; None leaves it out
    step: Step
    score: float


def write_test(settings: Settings, records: Sequence[TurnRecord], when: date) -> str:
    with closing(Agent(settings)) as agent:
        return dialog_test(agent, records, when)


def dialog_test(agent: Agent, records: Sequence[TurnRecord], when: date) -> str:
    """`when` is the call's start on the line's clock."""
    turns = [record for record in records if record["act"] != "greet"]
    clock = f"today: {when:%Y-%m-%d %H:%M}"
    with scratch_booking_service() as booking_service:
        lines = _closest_lines(DialogTestRunner(agent, booking_service, set()), clock, turns)
    with scratch_booking_service() as booking_service:
        script = list(_script(DialogTestRunner(agent, booking_service, set()), clock, turns, lines))
    return "\n".join(["# Made from a stored call.", "", clock, *script, ""])


def _closest_lines(
    runner: DialogTestRunner, clock: str, turns: Sequence[TurnRecord]
) -> tuple[str | None, ...]:
    paths, trials = [_Path((), runner.follow(clock, runner.greet(), ""), 0)], count()
    for record in turns:
        longer = []
        for path in paths:
            for line in (*_ways_to_say(record), None):
                step = runner.follow(line, path.step, str(next(trials))) if line else path.step
                similarity = _similarity(step[1], record) if line else 0
                longer.append(_Path((*path.lines, line), step, path.score + similarity))
                if similarity == 1:
                    break
        paths = sorted(longer, key=lambda path: -path.score)[:PATHS_KEPT]
    return paths[0].lines


def _ways_to_say(record: TurnRecord) -> list[str]:
    if paraphrase := (record.get("wizard") or {}).get("paraphrase"):
        return [f"> {one_line(paraphrase)}"]
    rivals = [one_line(heard["text"]) for heard in record["hypotheses"][:RIVALS]]
    if not (words := one_line(record["transcript"]) or next(iter(rivals), "")):
        return ["silence:"]
    return [f"> {words}", *([f"> {' | '.join(rivals)}".strip()] if rivals[1:] else [])]


def _similarity(turn: Turn, record: TurnRecord) -> float:
    """Above zero, so that a turn is left out only for the sake of later ones."""
    slots = {*turn.state, *record["state"]} - {"pending"}
    same_state = all(
        as_written(turn.state.get(slot)) == as_written(record["state"].get(slot)) for slot in slots
    )
    return (1 + 3 * (turn.act == _own(record, "act")) + 4 * same_state) / 8


def _script(
    runner: DialogTestRunner, clock: str, turns: Sequence[TurnRecord], lines: Sequence[str | None]
) -> Iterator[str]:
    step = runner.follow(clock, runner.greet(), "")
    for record, line in zip(turns, lines, strict=True):
        said = one_line(record["transcript"]) or "a silence"
        if line is None:
            yield f"# Left out, as it would lead the test away from the call: {said}"
            continue
        if (record.get("wizard") or {}).get("paraphrase"):
            yield f"# A wizard's paraphrase of: {said}"
        yield line
        before, step = step[1], runner.follow(line, step, "call")
        yield f"act: {step[1].act}"
        yield from _shared_checks(before, step[1], record)
        if step[1].act != record["act"]:
            yield f"# On the call the act was {record['act']}, and the reply: {one_line(record['reply'])}"


def _shared_checks(before: Turn, turn: Turn, record: TurnRecord) -> Iterator[str]:
    """Only what was also true on the call, which leaves out what is drawn at random, such as a code."""
    for slot in dict.fromkeys([*turn.state, *before.state]):
        earlier, value, then = (
            as_written(state.get(slot, "")) for state in (before.state, turn.state, record["state"])
        )
        if slot != "pending" and earlier != value == then and _survives(value):
            yield f"state: {slot} = {value}".strip()
    if turn.rows is not None and len(turn.rows) == record["row_count"]:
        yield f"rows: {len(turn.rows)}"
    shared = (part for part in _SENTENCE_END.split(turn.reply) if part in _own(record, "reply"))
    if sentence := next(filter(_survives, shared), ""):
        yield f"< {sentence}"


def _survives(text: str) -> bool:
    """Whether a line of a test would read back as this."""
    return text == one_line(text) and "{code}" not in text


def _own(record: TurnRecord, part: str) -> str:
    """The system's, where a wizard said something else."""
    return str((record.get("wizard") or {}).get(f"system_{part}", record[part]))
