"""Where a journey starts or ends, as far as the caller has said."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from propcache.api import cached_property

from callframe.dialog.lookup.travel.slots import CHOSEN, STOP
from callframe.slu.semantics.frames import UNKNOWN, SlotValue
from callframe.transit import places
from callframe.transit.network import Network
from callframe.transit.places import Choice

MAX_CHOICES = 4


@dataclass(frozen=True)
class End:
    """Wording reads its public attributes."""

    _network: Network
    slot: str
    fills: Sequence[SlotValue]
    _routes: Collection[int] = ()

    @cached_property
    def places(self) -> list[list[int]]:
        """The stops of each place that fits. Several names must all fit, unless they were joined by "or"."""
        network, named = self._network, [stops_named(self._network, fill) for fill in self.fills]
        if len(named) > 1 and all(fill.joint for fill in self.fills):
            stops = places.shared(network, [every for _, every in named])
            return places.places_of(network, places.served(network, [stops], self._routes))
        each = [places.places_of(network, places.served(network, sets, self._routes)) for sets in named]
        unclear = next((found for found in each if len(found) != 1), None)
        return [[stop for (stops,) in each for stop in stops]] * bool(each) if unclear is None else unclear

    @property
    def stops(self) -> list[int]:
        return self.places[0] if len(self.places) == 1 else []

    @cached_property
    def sides(self) -> set[int]:
        """With those across the street, the station's other bays, and any close by that bear its name."""
        if not self.stops:
            return set()
        network = self._network
        named = places.shared(network, [stops_named(network, fill)[1] for fill in self.fills])
        return places.whole_places(network, {*self.stops, *places.close_to(network, self.stops[0], named)})

    @property
    def name(self) -> str:
        """Empty unless it is one place."""
        return places.name_of(self._network, self.stops) if self.stops and self._is_one else ""

    @cached_property
    def choices(self) -> list[Choice]:
        return places.choices(self._network, self.places[:MAX_CHOICES]) if self.places[1:] else []

    @property
    def _is_one(self) -> bool:
        return not self.fills[1:] or self.fills[0].joint


def stops_named(network: Network, fill: SlotValue) -> tuple[list[int], list[int]]:
    """Those that a value fits best, and all that it fits."""
    if fill.kind in (STOP, UNKNOWN):
        return network.named_stops.get(fill.value, ([], [])) if fill.kind == STOP else ([], [])
    if fill.kind == CHOSEN:
        stops = next(network.places[stop.place] for stop in network.stops if stop.id == fill.value)
    else:
        stops = places.numbered(network, str(fill.value))
    return stops, stops
