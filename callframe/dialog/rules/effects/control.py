"""Effects on the call itself."""

from callframe.dialog.lookup.searches import Searches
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
