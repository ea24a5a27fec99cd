"""How a rider says a feed's stops and routes, and which stops such words stand for."""

import random
import re
from dataclasses import dataclass
from functools import cache

from num2words import num2words

from benchmarks._transit_reference import Feed

SAME_PLACE = 400  # metres
OVER_THE_ROAD = 120

_TYPES = {
    "st": "street", "ave": "avenue", "av": "avenue", "rd": "road", "dr": "drive", "blvd": "boulevard",
    "bl": "boulevard", "pkwy": "parkway", "ln": "lane", "ct": "court", "cir": "circle", "pl": "place",
    "ter": "terrace", "wy": "way",
}  # fmt: skip
_SHORT = _TYPES | {
    "hwy": "highway", "hw": "highway", "n": "north", "s": "south", "e": "east", "w": "west", "mt": "mount",
    "ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest", "ctr": "center",
    "stn": "station", "sta": "station", "tc": "transit center", "hosp": "hospital", "co": "company",
    "dept": "department", "ft": "fort", "jr": "junior", "hs": "high school", "univ": "university",
    "sq": "square",
}  # fmt: skip
_COMPASS = "(?:north|south)(?:east|west)?|east|west"
_SIDE = re.compile(
    r"\b(?:[IONSEW]B|(?:in|out|north|south|east|west)bound|arrive|depart|(?:bus )?shelter|[NF]S$"
    r"|(?:bay|dock|gate|platform|stand|track) #? ?\w{1,2})\b",
    re.I,
)
_JOINT = re.compile(r"\s*[@&/+]\s*|\s(?:at|and|across from|opp|opposite|before|near|[NF]S)\s", re.I)
_NO_LANDMARK = re.compile(r"side$|\b(?:near|in|behind|across|end|driveway)\b|^\W*$", re.I)
_KIND_OF_PLACE = re.compile(r" (?:transit center|station|shopping center|resort|state park|center)$", re.I)
_FILLERS = {"and", "at", "the", "of", "stop", "from", "across", "opposite", "opp", "ns", "fs"}


@dataclass(frozen=True)
class Mention:
    """A stop as a rider names it. Each reading is a set of stops that a fair answer may be about."""

    stop: str
    way: str
    said: str
    in_full: str
    readings: tuple[frozenset[str], ...]


def spelled_out(name: str) -> str:
    name = re.sub(r"^St\.? (?=\w)", "Saint ", " ".join(name.split()), flags=re.I)
    name = re.sub(r"(?<![\w'.])[A-Za-z]+(?![\w']|\.\w)\.?", _word_in_full, name)
    name = re.sub(
        r"(?<!way )\b(\d+)(?= (?:street|avenue))", lambda m: num2words(m[1], to="ordinal_num"), name
    )
    return name.strip(" -,.")


def words(text: str) -> list[str]:
    """The same for a name however it is written."""
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|['’]", "", text.lower())
    found = " ".join(_SHORT.get(word, word) for word in re.findall(r"[^\W\d_]+|\d+", text)).split()
    return [word for word in found if word not in _FILLERS]


def telling_words(text: str) -> frozenset[str]:
    return frozenset(words(_SIDE.sub("", text))) - {*_TYPES.values()}


def route_names(feed: Feed, route: str) -> list[str]:
    row = feed.routes[route]
    return [name for name in (row["route_short_name"], row["route_long_name"]) if name]


def say_route(feed: Feed, route: str, rng: random.Random) -> str | None:
    """None if it has no name that a rider would say."""
    for name in route_names(feed, route):
        if re.fullmatch(r"[A-Z]?\d+[A-Z]?|[A-Z]", name):
            return rng.choice(["the {}", "route {}", "the {} bus", "the number {}", "bus {}"]).format(name)
        if re.fullmatch(r"[A-Z][a-z]+(?:[ -](?:[A-Z][a-z]+|\d+))?", name):
            ways = (
                ["the {}"] if name.lower().endswith("line") else ["the {} bus", "the {} route", "the {} line"]
            )
            return rng.choice(ways).format(spelled_out(name).replace("-", " "))
    return None


class Places:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        served = [stop for stop, trips in feed.trips_at.items() if trips]
        self._names = {stop: self._name(stop) for stop in served}
        self._all_words = {stop: telling_words(name) for stop, name in self._names.items()}
        self._own_words = {stop: telling_words(_bare(name)) for stop, name in self._names.items()}
        self.around = cache(self._around)

    def mention(self, stop: str, rng: random.Random, way: str | None = None) -> Mention:
        ways = self._ways(stop, rng)
        in_full = ways["in_full"]
        if way not in ways:
            way = rng.choice([one for one in ways if one != "number" or rng.random() < 0.4])
        if way == "number":
            code = self._feed.stops[stop]["stop_code"]
            same = frozenset(one for one in self._names if self._feed.stops[one]["stop_code"] == code)
            return Mention(stop, way, ways[way], in_full, (same,))
        said, close, place = telling_words(ways[way]), self.around(stop, SAME_PLACE), self.place(stop)
        fitting = frozenset(one for one in close if said <= self._all_words[one]) | {stop}
        readings = [place, fitting, place & fitting]
        if not self._feed.stops[stop]["parent_station"]:  # "across from" may be taken for a place of its own
            joint = _joint(self._names[stop])
            readings += [frozenset(one for one in place if _joint(self._names[one]) == joint)]
        return Mention(stop, way, ways[way], in_full, tuple(dict.fromkeys(readings)))

    def place(self, stop: str) -> frozenset[str]:
        own = self._own_words[stop]
        return frozenset(one for one in self.around(stop, SAME_PLACE) if self._own_words[one] == own)

    def _ways(self, stop: str, rng: random.Random) -> dict[str, str]:
        name, code = self._names[stop], self._feed.stops[stop]["stop_code"]
        parts = [spelled_out(part) for part in _JOINT.split(_bare(name)) if part.strip(" -,.")] or [name]
        ways = {"in_full": spelled_out(re.sub(r"\s*[&/]\s*", " and ", _bare(name)).replace("@", "at"))}
        marks = [part for aside in re.findall(r"\((.*?)\)", name) for part in _SIDE.sub("", aside).split("/")]
        marks = [spelled_out(mark) for mark in marks if not _NO_LANDMARK.search(mark)]
        short = {"landmark": marks[-1]} if marks else {}
        if len(parts) == 2 and any(map(_is_street, parts)):
            one, other = (_casually(part, rng) for part in parts)
            ways |= {"in_full": " at ".join(parts), "and": f"{one} and {other}", "at": f"{one} at {other}"}
            if all(map(_is_street, parts)) or " " not in parts[1]:
                ways["reversed"] = f"{other} {rng.choice(['and', 'and', 'at'])} {one}"
            else:
                short["part"] = parts[0] if _is_street(parts[1]) else parts[1]
        elif len(parts) == 1 and _is_street(parts[0]) and short:
            ways["in_full"] += f" at {short['landmark']}"
        elif len(parts) == 1 and _KIND_OF_PLACE.search(parts[0]):
            short["part"] = _KIND_OF_PLACE.sub("", parts[0])
        ways |= {way: said for way, said in short.items() if self._is_fair(said, stop)}
        if code.isdigit():
            ways["number"] = rng.choice(["stop {}", "stop number {}"]).format(code)
        return ways

    def _is_fair(self, said: str, stop: str) -> bool:
        """Nobody calls a stop by another's whole name, or by words that fit half the town."""
        own, close = telling_words(said), self.around(stop, SAME_PLACE)
        others = [one for one in self._names if own <= self._all_words[one] and one not in close]
        return bool(own) and len(others) <= 6 and all(self._own_words[one] != own for one in others)

    def _around(self, stop: str, metres: float) -> frozenset[str]:
        return frozenset(one for one in self._names if self._feed.metres(stop, one) <= metres)

    def _name(self, stop: str) -> str:
        row = self._feed.stops[stop]
        name = self._feed.stops.get(row["parent_station"], row)["stop_name"]
        return re.sub(r"(?<=[\w'])\w", lambda later: later[0].lower(), name) if name.isupper() else name


def _word_in_full(match: re.Match[str]) -> str:
    return _SHORT.get(match[0].lower().rstrip("."), match[0])


def _bare(name: str) -> str:
    return _SIDE.sub("", re.sub(r"\(.*?\)", "", name).strip()).strip(" -,")


def _joint(name: str) -> bool:
    return bool(re.search(r"\b(?:across|opp)", name, re.I))


def _is_street(part: str) -> bool:
    return bool(re.search(rf"(?:{'|'.join(_TYPES.values())}|loop|trail)$|^(?:highway|US|SR) \d", part, re.I))


def _casually(street: str, rng: random.Random) -> str:
    if rng.random() < 0.5:
        street = re.sub(r"^(?:US|SR)(?: highway)? (?=\d)", "highway ", street)
    if rng.random() < 0.3:
        street = re.sub(r"^(?:north|south)(?:east|west) ", "", street)
    short = re.sub(rf" (?:{'|'.join(_TYPES.values())})$", "", street, flags=re.I)
    is_enough = len(short) > 2 and not re.fullmatch(_COMPASS, short, re.I)
    return short if is_enough and rng.random() < 0.7 else street
