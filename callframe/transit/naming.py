"""What callers call a feed's stops and routes, and which stops make one place."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from callframe.domain.spans import Words
from callframe.transit.geography import Points, metres
from callframe.transit.words import NameReader, StopName

MAX_PLACE_METRES = 800  # stops of one name are one place, unless they are further apart
MAX_STOPS_IN_FULL = 1500  # in a larger feed, the rarer ways to say a corner are put together from its streets
MAX_WORDS_OF_DESCRIPTION = 5
MAX_SLIPS = 2  # the names in which a feed may misspell a word alike
_LONG_WORD = re.compile(r"[^\W\d_]{7,}")


class FeedStop(NamedTuple):
    id: str
    code: str
    name: str
    zone: str
    latitude: float | None
    longitude: float | None
    description: str
    parent: str
    station: "FeedStop | None" = None


class _Phrases:
    """Each way to say something, with the things whose whole name it is, and those that it is a part of."""

    def __init__(self, reader: NameReader) -> None:
        self._reader = reader
        self._found: dict[Words, tuple[str, set[int], set[int]]] = {}

    def add(self, texts: Iterable[str], thing: int, whole: bool) -> None:
        for text in texts:
            if key := self._reader.key(text):
                _, wholly, partly = self._found.setdefault(key, (text, set(), set()))
                (wholly if whole else partly).add(thing)

    def __contains__(self, text: str) -> bool:
        return self._reader.key(text) in self._found

    def grouped(self) -> dict[tuple[tuple[int, ...], tuple[int, ...]], list[str]]:
        """By the things that they fit best, and all that they fit. The first of a group is its value."""
        groups: dict[tuple[tuple[int, ...], tuple[int, ...]], list[str]] = {}
        for text, wholly, partly in self._found.values():
            groups.setdefault((tuple(sorted(wholly or partly)), tuple(sorted(wholly | partly))), []).append(
                text
            )
        return groups

    def spellings(self) -> Iterator[tuple[str, str]]:
        return ((texts[0], text) for texts in self.grouped().values() for text in texts)


class StopNames:
    def __init__(
        self,
        reader: NameReader,
        stops: Sequence[FeedStop],
        points: Points,
        headsigns: Iterable[tuple[str, int]],
    ) -> None:
        """Each headsign comes with the last stop of a trip that shows it."""
        self._reader, self._stops, self._phrases = reader, stops, _Phrases(reader)
        self._has_codes = any(stop.code for stop in stops)
        names = [self._name(stop) for stop in stops]
        streets = {part for name in names if name.parts[1:] for part in name.parts}
        self._names = [_with_streets_apart(reader, name, streets) for name in names]
        self._stations = [reader.stop_name(stop.station.name) if stop.station else None for stop in stops]
        self.places, self._members = self._places(points), dict[int, list[int]]()
        for number, place in enumerate(self.places):
            self._members.setdefault(place, []).append(number)
        for number, (name, station) in enumerate(zip(self._names, self._stations, strict=True)):
            self._phrases.add([name.said], number, whole=True)  # first, so that it is the value
            self._phrases.add([station.plain] if station else [], number, whole=True)
        for number, stop in enumerate(stops):
            self._add(number, self._names[number], stop.name)
            if stop.station and (station := self._stations[number]):
                self._add(number, station, stop.station.name)
        self._add_descriptions()
        self._add_corrections()
        signs = [
            (sign, stop) for text, stop in headsigns if (sign := reader.toward(text)) not in self._phrases
        ]
        for sign, last in signs:
            self._phrases.add([] if reader.is_vague(sign) else [sign], last, whole=False)
        self.spellings = self._phrases.spellings

    def rows(self) -> Iterator[tuple[object, ...]]:
        for number, (stop, name, place) in enumerate(zip(self._stops, self._names, self.places, strict=True)):
            code = self._code(stop)
            station = self._stations[number]
            place_name = station.plain if station else name.main if name.parts[1:] else name.plain
            written = (stop.id, code, stop.name, stop.zone, stop.parent, stop.latitude, stop.longitude)
            yield number, *written, name.said, place, place_name, name.heading, self._description(stop)

    def values(self) -> Iterator[tuple[str, tuple[int, ...], tuple[int, ...]]]:
        return ((texts[0], *stops) for stops, texts in self._phrases.grouped().items())

    def codes(self) -> list[str]:
        return sorted(
            {
                code
                for stop in self._stops
                if re.fullmatch(r"[A-Za-z]{0,3}\d{1,9}[A-Za-z]?", code := self._code(stop))
            }
        )

    def _code(self, stop: FeedStop) -> str:
        """Where no stop has one, the number on a stop's sign is taken to be its id."""
        return (stop.code or (stop.station.code if stop.station else "")) if self._has_codes else stop.id

    def _name(self, stop: FeedStop) -> StopName:
        """A stop called only "Bay 3" goes by its station too."""
        reader, written = self._reader, stop.name or stop.code or stop.id
        name = reader.stop_name(written)
        if stop.station and (not stop.name or reader.is_vague(name.plain) or reader.is_bay(written)):
            station = reader.stop_name(stop.station.name)
            return station._replace(
                said=f"{station.said}, {name.said}" if stop.name else station.said, heading=name.heading
            )
        return name

    def _add(self, number: int, name: StopName, written: str) -> None:
        reader, add, in_full = self._reader, self._phrases.add, len(self._stops) <= MAX_STOPS_IN_FULL
        is_corner = len(name.parts) > 1
        wholes = [name.said, name.plain, *[name.main] * is_corner]
        add(
            [way for whole in wholes for way in reader.other_ways(whole)]
            if in_full or not is_corner
            else wholes,
            number,
            whole=True,
        )
        add([] if reader.is_bay(written) else [written], number, whole=True)
        for pair in combinations(name.parts[:3], 2):
            corners = list(reader.corners(*pair, every=in_full))
            for stop in [number] if self._stations[number] else self._members[self.places[number]]:
                add(corners, stop, whole=True)
        for part in (*[name.main] * (not is_corner), *name.parts, *name.asides):
            forms = dict.fromkeys([*reader.forms(part), *reader.pieces(part)])
            ways = (way for form in forms for way in reader.other_ways(form))
            add((way for way in ways if not reader.is_vague(way)), number, whole=False)
            add([part] * (" " in part or "-" in part or not reader.is_reserved(part)), number, whole=False)

    def _description(self, stop: FeedStop) -> str:
        is_short = len(stop.description.split()) <= MAX_WORDS_OF_DESCRIPTION and stop.description != stop.name
        return self._reader.said(stop.description) if is_short else ""

    def _add_descriptions(self) -> None:
        """Only where they may be all that tells two places apart."""
        keys = [self._reader.key(name.main) for name in self._names]
        counts = Counter(key for key, _ in set(zip(keys, self.places, strict=True)))
        for number, stop in enumerate(self._stops):
            if counts[keys[number]] > 1 and not self._reader.is_vague(text := self._description(stop)):
                self._phrases.add([text], number, whole=False)

    def _add_corrections(self) -> None:
        """Nobody says "Villiage Inn". A word is a slip if a commoner one is a letter away."""
        counts = Counter(
            word for said in {name.plain for name in self._names} for word in _LONG_WORD.findall(said)
        )
        common = [word for word, count in counts.most_common() if count > MAX_SLIPS]
        meant = {
            word: found[0]
            for word, count in counts.items()
            if count <= MAX_SLIPS and (found := extractOne(word, common, scorer=OSA.distance, score_cutoff=1))
        }
        for number, name in enumerate(self._names):
            for part in dict.fromkeys([name.main, *name.parts, *name.asides]):
                mended = _LONG_WORD.sub(lambda word: meant.get(word[0], word[0]), part)
                self._phrases.add(self._reader.other_ways(mended) * (mended != part), number, whole=False)

    def _places(self, points: Points) -> list[int]:
        """For each stop, the first of its place: a station's stops, and those of one corner or name."""
        firsts: dict[object, list[int]] = {}
        places: list[int] = []
        for number, (stop, name) in enumerate(zip(self._stops, self._names, strict=True)):
            key = stop.parent if stop.station else self._corner(name)
            others = firsts.setdefault(key, [])
            apart = metres(points[number], points[others]) > MAX_PLACE_METRES
            near = [other for other, is_far in zip(others, apart, strict=True) if stop.station or not is_far]
            others += [] if near else [number]
            places.append(near[0] if near else number)
        return places

    def _corner(self, name: StopName) -> frozenset[Words]:
        reader = self._reader
        if not name.parts[1:]:
            return frozenset([reader.key(name.plain)])
        return reader.corner(name.parts)


def _with_streets_apart(reader: NameReader, name: StopName, streets: set[str]) -> StopName:
    """ "Pass Road Elm Road" is a corner, and so is "Highway 9 Ski Inn" if others are on Highway 9."""
    words = name.main.split()
    known = (cut for cut in range(len(words) - 2, 1, -1) if " ".join(words[:cut]) in streets)
    cut = 0 if name.parts[1:] else next(chain(known, reader.street_ends(words)), 0)
    return name._replace(parts=[" ".join(words[:cut]), " ".join(words[cut:])]) if cut else name


class RouteNames:
    def __init__(self, reader: NameReader) -> None:
        self._reader, self._phrases = reader, _Phrases(reader)
        self.spellings = self._phrases.spellings

    def add(self, number: int, short: str, long: str) -> tuple[str, str]:
        """It gives the route's label, such as "5", and how it is said in a sentence: "route 5"."""
        reader, words = self._reader, self._reader.words
        names = [reader.route_name(name) for name in (short, long) if name]
        codes = [
            name
            for name in names
            if re.fullmatch(r"[A-Za-z]{0,2}[ -]?\d{1,4}[ -]?[A-Za-z]{0,2}|[A-Za-z]", name)
        ]
        is_initials = (
            len(names) > 1
            and short.isupper()
            and short.isalpha()
            and len(short) > 1
            and not reader.is_word_of(short, long)
        )
        label = codes[0] if codes else names[-1] if is_initials else names[0]
        has_noun = any(word.lower() in words.route_nouns for word in label.split())
        said = (words.route if codes else words.named_route).format(label)
        said = words.named_route.format(label).rpartition(" ")[0] if has_noun and not codes else said
        self._phrases.add([said], number, whole=True)
        for name in dict.fromkeys([*names, *filter(None, (short, long)), *[" ".join(short)] * is_initials]):
            bare = " ".join(word for word in name.split() if word.lower() not in words.route_nouns) or name
            ways = [way for form in dict.fromkeys([name, bare]) for way in reader.other_ways(form)]
            ways += [re.sub(r"\b0+(?=\d)", "", name)]
            for way in ways:
                self._phrases.add(self._forms(way), number, whole=name == short or not short)
        return label, said

    def _forms(self, name: str) -> list[str]:
        """One that could be taken for something else needs a noun beside it."""
        reader, words = self._reader, self._reader.words
        is_vague = " ".join(reader.key(name)) in words.vague_numbers or (
            reader.is_reserved(name) and not re.search(r"\d", name)
        )
        forms = words.route_forms if is_vague or re.search(words.two_ends, name, re.IGNORECASE) else ["{}"]
        return [form.format(name) for form in (*forms, *words.numbered_forms * name.isdecimal())]

    def values(self) -> Iterator[tuple[str, tuple[int, ...]]]:
        return ((texts[0], best) for (best, _), texts in self._phrases.grouped().items())
