"""Effects of a transit line."""

from dataclasses import replace

from callframe.dialog.context.topics import values_of, without
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.lookup.travel.answers import TravelAnswer
from callframe.dialog.lookup.travel.ends import End, stops_named
from callframe.dialog.lookup.travel.slots import (
    CHOSEN,
    DAY,
    DESTINATION,
    FIRST,
    LAST,
    ORDER,
    ORIGIN,
    ROUTE,
    STEP,
)
from callframe.dialog.rules.effects.registry import change, effect, failures_if, move_to, set_frames
from callframe.dialog.rules.turn_state import TurnState
from callframe.slu.semantics.frames import Frame, SlotValue
from callframe.transit import places
from callframe.transit.network import Network

STOP_ID, TOLD = "stop_id", "told"  # the keys of the rows in `listed`


@effect
def ask_stop(call: TurnState, _: Searches) -> None:
    """Asks for the stop that is lacking or unclear. One that the feed lacks is dropped."""
    main = call.main
    assert isinstance(main, TravelAnswer)
    end, topic = main.unclear, call.after.topic
    slot = end.slot if end else main.lacks or main.destination.slot
    listed = tuple({STOP_ID: choice.stop.id} for choice in end.choices) if end else ()
    topic = topic if listed else replace(topic, fills=without(topic.fills, [slot]))
    stuck = slot == call.before.expected and topic == call.before.topic
    change(call, topic=topic, expected=slot, listed=listed, next_row=len(listed), unread=False)
    change(call, failures=failures_if(call, stuck))


@effect
def drop_route(call: TurnState, _: Searches) -> None:
    change(call, topic=replace(call.after.topic, fills=without(call.after.topic.fills, [ROUTE])))


@effect
def narrow_stop(call: TurnState, searches: Searches) -> None:
    """Takes the turn as telling apart the places that a name fitted, if it does."""
    network, slot = searches.source.network, str(call.before.expected)
    order = call.fills[0].value if [fill.slot for fill in call.fills] == [ORDER] else None
    pick = call.heard.get("choice") or {FIRST: 1, LAST: -1}.get(str(order))
    assert network
    held, said, listed = (
        End(network, slot, values_of(call.before.topic.fills, slot)),
        values_of(call.fills, slot),
        call.before.listed,
    )
    if not pick and not call.fills:  # a word that only one of them has, such as "west"
        heard = {
            word
            for words in (*call.leftovers, *(one.words for one in call.problems))
            for word in words.split()
        }
        fitting = [
            at for at, one in enumerate(held.choices, 1) if heard and heard <= set(one.name.lower().split())
        ]
        pick = fitting[0] if len(fitting) == 1 and len(held.places) == len(held.choices) else None
    if isinstance(pick, int) and 0 < abs(pick) <= len(listed):
        call.decision = call.decision if call.reading.structure else "accept"  # typed, so not misheard
        set_frames(call, [Frame(None, (SlotValue(slot, CHOSEN, listed[pick - (pick > 0)][STOP_ID]),))])
    elif said and (fills := _narrowed(network, held, list(said))):
        set_frames(
            call, [Frame(None, (*without(call.fills, [slot]), *fills), leftovers=tuple(call.leftovers))]
        )


def _narrowed(network: Network, held: End, said: list[SlotValue]) -> list[SlotValue]:
    both = [
        replace(fill, joint=True)
        for fill in (*held.fills, *said)
        if fill not in said or fill not in held.fills
    ]
    if both and End(network, held.slot, both).places:
        return both
    named = places.whole_places(network, (stop for fill in said for stop in stops_named(network, fill)[1]))
    near = [choice for choice in held.choices if choice.near and choice.near.number in named]
    return [SlotValue(held.slot, CHOSEN, near[0].stop.id)] if len(near) == 1 else []


@effect
def turn_back(call: TurnState, _: Searches) -> None:
    """Swaps the two ends of the journey, if it has both. The times of the way out no longer hold."""
    topic, other = call.after.topic, {ORIGIN: DESTINATION, DESTINATION: ORIGIN}
    if all(values_of(topic.fills, end) for end in other):
        swapped = tuple(replace(fill, slot=other[fill.slot]) for fill in topic.fills if fill.slot in other)
        days = () if values_of(call.fills, DAY) else values_of(topic.fills, DAY)
        set_frames(call, [replace(call.frames[-1], fills=(*call.fills, *swapped, *days))])
        move_to(call, replace(topic, fills=()))


@effect
def tell(call: TurnState, _: Searches) -> None:
    """Notes the journey that the reply ends with."""
    main = call.main
    assert isinstance(main, TravelAnswer)
    journey = main.others[-1] if main.others else main.journey
    journey = journey or (main.instead if main.origin.stops else None)
    change(call, listed=({TOLD: journey.order},) if journey else (), next_row=0, expected=None, failures=0)


@effect
def ride_on(call: TurnState, searches: Searches) -> None:
    """Asks for the journey after the one that was told, or before it."""
    step = {"order": call.before.listed[0][TOLD], "later": call.heard.get("shift") != "earlier"}
    topic = call.after.topic
    move_to(call, replace(topic, fills=without(topic.fills, searches.spec.outdates.get(STEP, []))))
    set_frames(call, [Frame(searches.topics.default, (SlotValue(STEP, STEP, step),))])
