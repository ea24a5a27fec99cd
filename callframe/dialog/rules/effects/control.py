"""Effects on the call itself."""

from dataclasses import replace

from callframe.dialog.context.state import ASKS_DEPARTMENT
from callframe.dialog.context.topics import without
from callframe.dialog.lookup.searches import Searches, constants
from callframe.dialog.rules.effects.registry import change, effect
from callframe.dialog.rules.turn_state import TurnState

SILENCES_ON_HOLD = 6


@effect
def slow_down(call: TurnState, _: Searches) -> None:
    change(call, slow=True)


@effect
def be_patient(call: TurnState, _: Searches) -> None:
    change(call, silences=-SILENCES_ON_HOLD)


@effect
def hang_up(call: TurnState, _: Searches) -> None:
    call.ends_call = True


@effect
def transfer(call: TurnState, _: Searches) -> None:
    call.ends_call = call.transfers = True
    department = call.department or next(filter(call.can_reach, call.operator.departments), None)
    change(call, department=department.name if department else "")


@effect
def name_department(call: TurnState, _: Searches) -> None:
    """On the form in hand."""
    if call.department and call.department.name:
        topic, named = call.after.topic, constants({ASKS_DEPARTMENT: call.department.name})
        change(call, topic=replace(topic, fills=without(topic.fills, [ASKS_DEPARTMENT]) + named))
