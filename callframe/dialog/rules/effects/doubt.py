"""Effects for what was not surely heard."""

from dataclasses import replace

from callframe.dialog.context.topics import slots_in, without
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.effects.registry import change, effect, set_frames
from callframe.dialog.rules.turn_state import TurnState, with_best_guesses
from callframe.slu.semantics.frames import ANY, Frame, SlotValue

MAX_DENIED = 20
NEEDS_YES_BELOW = 0.25  # a held value that is less likely is not taken from a caller who only goes on


@effect
def hold(call: TurnState, _: Searches) -> None:
    """Keeps the turn's frames until the caller confirms them or chooses a value."""
    expected = call.candidates[0].slot if call.candidates else call.after.expected
    pending = tuple(map(with_best_guesses, call.frames))
    change(call, pending=pending, candidates=call.candidates, expected=expected)


@effect
def drop_rival(call: TurnState, _: Searches) -> None:
    """Leaves only the likelier of two values to confirm."""
    call.candidates = ()


@effect
def resume(call: TurnState, _: Searches) -> None:
    """Takes up what was held, with whatever the caller added or put right."""
    if not call.gave_values:  # asking whether that was a yes could go on for ever
        call.decision, call.candidates = "accept", ()
    frames = [
        replace(frame, fills=_still_held(call, frame), leftovers=(), problems=())
        for frame in call.before.pending
    ]
    for frame in call.frames:
        if frame.intent and frame.table and frames[-1].table not in (None, frame.table):
            frames = [frame]  # a question about another table adds nothing to what was held
        elif frame.intent in (None, frames[-1].intent):
            fills = without(frames[-1].fills, slots_in(frame.fills)) + frame.fills
            frames[-1] = replace(frame, intent=frames[-1].intent, fills=fills)
        else:
            frames.append(frame)
    set_frames(call, frames)


def _still_held(call: TurnState, frame: Frame) -> tuple[SlotValue, ...]:
    if call.heard.get("answer") == "yes":
        return tuple(replace(fill, confidence=1.0) for fill in frame.fills)
    refused = _refused_alone(call)
    return tuple(fill for fill in frame.fills if fill.confidence >= NEEDS_YES_BELOW and fill != refused)


@effect
def deny(call: TurnState, _: Searches) -> None:
    """Notes what the caller said no to: the values put right, or else the least sure one."""
    offered = [fill for frame in call.before.pending for fill in frame.fills]
    replaced = [fill for fill in offered or call.before.topic.fills if fill.slot in slots_in(call.fills)]
    refused = [fill for fill in (*replaced, *call.before.candidates) if fill not in call.fills]
    if not refused and not call.fills and not any(frame.leftovers for frame in call.before.pending):
        refused = sorted(offered, key=lambda fill: fill.confidence)[:1]
    elif not refused and (alone := _refused_alone(call)):
        refused = [alone]
    change(call, denied=(*call.after.denied, *refused)[-MAX_DENIED:])


def _refused_alone(call: TurnState) -> SlotValue | None:
    """Where one value was all that the line asked about, a no is about that, whatever follows it."""
    pending = call.before.pending
    offered = [fill for frame in pending for fill in frame.fills]
    is_all = len(offered) == 1 and not any(frame.leftovers for frame in pending)
    return (
        offered[0] if is_all and call.heard.get("answer") == "no" and offered[0] not in call.fills else None
    )


@effect
def drop_leftovers(call: TurnState, _: Searches) -> None:
    """Lets go of the words that fit no slot, where no condition can be among them."""
    call.unfollowed = call.leftovers
    call.frames = [replace(frame, leftovers=()) for frame in call.frames]
    if not call.reading.structure:  # typed, so they were the only doubt
        call.decision = "accept"


@effect
def drop_pending(call: TurnState, _: Searches) -> None:
    """Lets go of what was held for the caller to confirm."""
    change(call, pending=(), candidates=())


@effect
def guess(call: TurnState, searches: Searches) -> None:
    """Takes the likeliest value for the slot asked for, however doubtful, and at best one not yet denied."""
    fill = min(call.guesses, key=lambda fill: fill in call.before.denied)
    call.candidates = ()
    heard = next(one for one in call.readings if any(other is fill for other in (*one.fills, *one.rejected)))
    wholes = ({whole, *parts} for whole, parts in searches.topics.parts.items())
    parts = next((slots - {fill.slot} for slots in wholes if fill.slot in slots), set())
    set_frames(
        call, [Frame(None, (fill, *(one for one in (*heard.fills, *heard.rejected) if one.slot in parts)))]
    )


@effect
def hold_piece(call: TurnState, _: Searches) -> None:
    """Keeps the first signs of a value, for the next turn to go on from."""
    change(call, begun=call.problems[0].begun, failures=0)


@effect
def leave_open(call: TurnState, _: Searches) -> None:
    """Goes on without an answer to the question."""
    call.decision, call.candidates = "accept", ()
    set_frames(call, [Frame(None, (SlotValue(str(call.before.expected), ANY, ANY),))])


@effect
def fail(call: TurnState, _: Searches) -> None:
    change(call, failures=call.before.failures + 1)


@effect
def wait(call: TurnState, _: Searches) -> None:
    """Leaves everything open as it was."""
    silences = call.before.silences + 1 if call.event == "silence" else 0
    call.after = replace(call.before, silences=silences, failures=call.after.failures)
