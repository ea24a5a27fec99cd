"""Generated GTFS feeds: a large city, and small towns with the oddities and naming habits of real agencies.

Routes run along a grid of main streets, and stop on both sides at each crossing and once between crossings.
"""

import csv
import io
import random
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from faker.providers.person.en_US import Provider

from benchmarks._caller import ordinal

FIRST_DAY, LAST_DAY = date(2027, 1, 1), date(2027, 12, 31)
HOLIDAYS = (date(2027, 5, 31), date(2027, 7, 5), date(2027, 9, 6), date(2027, 11, 25))
BLOCK = 0.006  # degrees between stops
_TYPES = ("St", "Ave", "Rd", "Dr", "Ln", "Blvd", "Pl", "Ct")
_LANDMARKS = ("Library", "High School", "Hospital", "Park", "Plaza", "Community Center", "Mall", "College")


@dataclass(frozen=True)
class City:
    name: str
    zone: str
    streets: int  # main ones, each way
    headways: tuple[int, int, int]  # minutes: on weekdays, Saturdays and Sundays
    stop_name: str = "{on} & {cross}"  # may also have {side}, {bound} and {quarter}
    capitals: bool = False
    lettered: bool = False  # routes have names, and no numbers
    odd: bool = False  # has every oddity that the GTFS reference allows for


LARGE = City("large", "America/Chicago", 36, (10, 12, 16))
TOWNS = (
    City("oddities", "America/New_York", 3, (20, 30, 60), "{on} at {cross}", odd=True),
    City("capitals", "America/Denver", 3, (15, 30, 30), "{on}/{cross}", capitals=True),
    City("sides", "Europe/London", 3, (30, 30, 60), "{on} {side} {cross} {bound}", lettered=True),
    City("quarters", "Australia/Sydney", 3, (12, 20, 40), "{quarter} {on} + {cross}", odd=True),
)


def write_feed(city: City, folder: Path) -> Path:
    path = folder / f"{city.name}.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, rows in _Builder(city).files():
            file = archive.open(f"{'google_transit/' * city.odd}{name}.txt", "w")
            with io.TextIOWrapper(file, "utf-8-sig" if city.odd else "utf-8", newline="") as text:
                csv.writer(text).writerows(rows)
    return path


class _Builder:
    def __init__(self, city: City) -> None:
        self._city, self._rng = city, random.Random(city.name)
        self._surnames = self._rng.sample(sorted(Provider.last_names), len(Provider.last_names))
        self._size = 2 * city.streets - 1
        numbered = [f"{ordinal(3 * index + 2)} St" for index in range(city.streets)]
        self._main = [numbered, [f"{self._surnames.pop()} Ave" for _ in numbered]]
        self._stops: list[list[object]] = []
        self._routes: list[list[object]] = []
        self._trips: list[list[object]] = []
        self._frequencies: list[list[object]] = []
        self._paths: dict[str, tuple[list[str], int]] = {}  # each trip's stops, and when it starts
        for axis, names in enumerate(self._main):
            for index, street in enumerate(names):
                self._add_route(axis, index, street)

    def files(self) -> Iterator[tuple[str, Iterable[Iterable[object]]]]:
        def table(headers: str, rows: Iterable[Iterable[object]]) -> Iterator[Iterable[object]]:
            yield headers.split()
            yield from rows

        agency = [f"{self._city.name.title()} Transit", "https://example.com", self._city.zone]
        yield "agency", table("agency_name agency_url agency_timezone", [agency])
        headers = "stop_id stop_code stop_name stop_lat stop_lon zone_id location_type parent_station"
        yield "stops", table(headers, self._stops)
        yield "routes", table("route_id route_short_name route_long_name route_type", self._routes)
        yield "trips", table("route_id service_id trip_id trip_headsign direction_id", self._trips)
        headers = "trip_id arrival_time departure_time stop_id stop_sequence pickup_type drop_off_type"
        yield "stop_times", table(headers, self._stop_times())
        yield "calendar_dates", table("service_id date exception_type", self._dates())
        fares = [["near", "1.75", "USD", 0, ""], ["far", "3.00", "USD", 0, ""]]
        headers = "fare_id price currency_type payment_method transfers"
        yield "fare_attributes", table(headers, fares if self._city.odd else fares[:1])
        if self._city.odd:
            zones = [["near" if one == other else "far", one, other] for one in "AB" for other in "AB"]
            yield "fare_rules", table("fare_id origin_id destination_id", zones)
            yield (
                "frequencies",
                table("trip_id start_time end_time headway_secs exact_times", self._frequencies),
            )
        else:
            weeks = {"weekday": "1111100", "saturday": "0000010", "sunday": "0000001"}
            rows = [
                [name, *days, f"{FIRST_DAY:%Y%m%d}", f"{LAST_DAY:%Y%m%d}"] for name, days in weeks.items()
            ]
            headers = (
                "service_id monday tuesday wednesday thursday friday saturday sunday start_date end_date"
            )
            yield "calendar", table(headers, rows)

    def _dates(self) -> Iterator[list[object]]:
        """An odd feed has no other calendar, and no service on its last holiday."""
        if not self._city.odd:
            for day in HOLIDAYS:
                yield from (["weekday", f"{day:%Y%m%d}", 2], ["sunday", f"{day:%Y%m%d}", 1])
            return
        for day in (FIRST_DAY + timedelta(ahead) for ahead in range((LAST_DAY - FIRST_DAY).days + 1)):
            service = {5: "saturday", 6: "sunday"}.get(6 if day in HOLIDAYS else day.weekday(), "weekday")
            if day != HOLIDAYS[-1]:
                yield [service, f"{day:%Y%m%d}", 1]

    def _add_route(self, axis: int, index: int, street: str) -> None:
        city, route = self._city, f"r{len(self._routes)}"
        number = "" if city.lettered else f"{len(self._routes) + 1}{'X' * (index % 9 == 2)}"
        self._routes.append([route, number, f"{street.split()[0] if axis else self._surnames.pop()} Line", 3])
        crossings = [self._crossing(axis, step) for step in range(self._size)]
        sides = [
            [self._add_stop(axis, index, step, way, street, cross) for step, cross in enumerate(crossings)]
            for way in (0, 1)
        ]
        paths = [sides[0], sides[1][::-1]]
        if city.odd and (axis, index) == (0, 0):  # a loop, which ends where it began
            paths = [paths[0] + paths[1][1:-1] + paths[0][:1]]
        for way, path in enumerate(paths):
            headsign = crossings[-1 + way] if len(paths) > 1 else ""
            for service, headway in zip(("weekday", "saturday", "sunday"), city.headways, strict=True):
                first = 60 * (5 * 60 + self._rng.randrange(headway))
                last = 3600 * (28 if city.odd and index == 1 else 25 + index % 2)
                starts = range(first, last, 60 * headway)
                is_frequent = city.odd and (axis, index) == (1, 0)
                for start in [3600] if is_frequent else starts:
                    trip = f"t{len(self._trips)}"
                    self._trips.append([route, service, trip, headsign, way])
                    self._paths[trip] = path, start
                if is_frequent:
                    self._frequencies.append([trip, _clock(first), "19:00:00", 60 * headway, way])
                    self._frequencies.append([trip, "19:00:00", "24:45:00", 3600, way])

    def _crossing(self, axis: int, step: int) -> str:
        if step % 2 == 0:
            return self._main[1 - axis][step // 2]
        name = self._rng.choice(self._surnames)
        if self._rng.random() < 0.15:
            return f"{name} {self._rng.choice(_LANDMARKS)}"
        return f"{name} {self._rng.choice(_TYPES)}"

    def _add_stop(self, axis: int, index: int, step: int, way: int, street: str, cross: str) -> str:
        city, stop = self._city, f"s{len(self._stops)}"
        north, east = (2 * index, step) if axis == 0 else (step, 2 * index)
        quarter = "SN"[2 * north >= self._size] + "WE"[2 * east >= self._size]
        parts = {"side": ("NS", "FS")[way], "bound": f"{('EW', 'NS')[axis][way]}B", "quarter": quarter}
        name, station = city.stop_name.format(on=street, cross=cross, **parts), ""
        place = [round(41 + BLOCK * north + 0.0002 * way, 6), round(-88 + BLOCK * east + 0.0002 * axis, 6)]
        zone = "AB"[2 * east >= self._size]
        if north == east == 2 * (city.streets // 2):
            name, station = f"Union Station Bay {'ABCD'[2 * axis + way]}", "union"
            if not axis and not way:
                self._stops.append([station, "", "Union Station", *place, "", 1, ""])
        name = name.upper().replace(" AVE", " AV") if city.capitals else name
        self._stops.append([stop, 1001 + len(self._stops), name, *place, zone, 0, station])
        return stop

    def _stop_times(self) -> Iterator[list[object]]:
        odd = self._city.odd
        for number, (trip, (path, start)) in enumerate(self._paths.items()):
            for step, stop in enumerate(path):
                at, is_last = start + (240 if odd else 120) * step, step == len(path) - 1
                times = [_clock(at), _clock(at + 60 * (odd and step == 2))]
                if odd and step % 2 and not is_last:
                    times = ["", ""]
                barred = [odd and step == 3 and number % 2, odd and step == 1 and number % 3 == 0]
                yield [trip, *times, stop, 10 * step + 5, *map(int, barred)]


def _clock(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:00"
