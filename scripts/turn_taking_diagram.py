"""Draws the turn-taking table into docs/design/turn-taking.md. Run it after changing the table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from callframe.call.turn_taking.states import State
from callframe.call.turn_taking.table import IN_ANY_STATE, RESTING, TRANSITIONS

PAGE = Path(__file__).parent.parent / "docs" / "design" / "turn-taking.md"
GROUP, MEMBERS = "between_turns", (*RESTING, State.SPEAKING)


def redrawn(page: str) -> str:
    return re.sub(r"(?<=```mermaid\n).*?(?=```)", "\n".join(_lines()) + "\n", page, count=1, flags=re.DOTALL)


def _lines() -> Iterator[str]:
    yield "flowchart TD"
    yield from (f"  subgraph {GROUP} [between turns]", *(f"    {state.name}" for state in MEMBERS), "  end")
    labels: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for source, event, target in _arrows():
        labels[source, target][getattr(event, "name", None) or event.__name__] = None
    for (source, target), events in labels.items():
        yield f'  {source} -- "{", ".join(events)}" --> {target}'


def _arrows() -> Iterator[tuple[str, object, str]]:
    """One arrow stands for those that leave all of the group, or that enter it at several states."""
    for state, moves in TRANSITIONS.items():
        for event, move in moves.items():
            if event not in IN_ANY_STATE:
                shared = state in MEMBERS and all(TRANSITIONS[one].get(event) is move for one in MEMBERS)
                enters = sum(target in MEMBERS for target in move.targets) > 1
                for target in move.targets:
                    name = GROUP if enters and target in MEMBERS else target.name
                    yield GROUP if shared else state.name, event, name
    for event, move in IN_ANY_STATE.items():
        yield from (("any[any state]", event, target.name) for target in move.targets)


if __name__ == "__main__":
    PAGE.write_text(redrawn(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
