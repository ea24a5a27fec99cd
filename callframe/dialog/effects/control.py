"""Effects on the call itself."""

from callframe.dialog.effects.registry import change, effect
from callframe.dialog.searches import Searches
from callframe.dialog.situation import Situation

SILENCES_ON_HOLD = 6


@effect
def slow_down(call: Situation, _: Searches) -> None:
    change(call, slow=True)


@effect
def be_patient(call: Situation, _: Searches) -> None:
    change(call, silences=-SILENCES_ON_HOLD)


@effect
def hang_up(call: Situation, _: Searches) -> None:
    call.ends_call = True


@effect
def transfer(call: Situation, _: Searches) -> None:
    call.ends_call = call.transfers = True
