"""Reads a service alert: its words, when it holds, and whom it is for."""

import html
import math
import re
import textwrap

from google.transit import gtfs_realtime_pb2 as gtfs

from callframe.realtime.runs import RunFinder
from callframe.transit.live import Alert, Audience
from callframe.transit.network import Network

MAX_CHARACTERS = 240  # it is read aloud
DEFAULT_LANGUAGE = "en"  # the reference's own fall-back


class AlertReader:
    def __init__(self, network: Network, runs: RunFinder, language: str) -> None:
        self._network, self._runs, self._language = network, runs, language
        self._stops: dict[str, set[int]] = {}  # a station stands for its bays
        for stop in network.stops:
            for name in (stop.id, stop.parent):
                self._stops.setdefault(name, set()).add(stop.number)

    def read(self, alert: gtfs.Alert, until: float) -> Alert | None:
        texts = (alert.tts_header_text, alert.header_text, alert.tts_description_text, alert.description_text)
        text = next(filter(None, map(self._text, texts)), "")
        audiences = [one for one in map(self._audience, alert.informed_entity) if one]
        periods = [(period.start, period.end or math.inf) for period in alert.active_period]
        return Alert(text, periods or [(0, math.inf)], audiences, until) if text and audiences else None

    def _text(self, translated: gtfs.TranslatedString) -> str:
        texts = {
            _decoded(one.language).partition("-")[0].lower(): _decoded(one.text)
            for one in reversed(translated.translation)
        }
        text = next((texts[key] for key in (self._language, DEFAULT_LANGUAGE, "") if key in texts), "")
        text = html.unescape(re.sub(r"</?[A-Za-z][^<>]*>", " ", text[: 20 * MAX_CHARACTERS]))
        plain = "".join(character if character.isprintable() else " " for character in text)
        return textwrap.shorten(plain, MAX_CHARACTERS, placeholder="")

    def _audience(self, selector: gtfs.EntitySelector) -> Audience | None:
        """All that it names must fit."""
        if not selector.ListFields():
            return None
        run = self._runs.find(selector.trip) if selector.HasField("trip") else None
        if not run and (selector.trip.trip_id or selector.trip.start_time):
            return None
        routes = frozenset(
            route.number
            for route in self._network.routes
            if (selector.route_id or selector.trip.route_id) in ("", route.id)
            and (not route.agency.id or selector.agency_id in ("", route.agency.id))
            and (not selector.HasField("route_type") or selector.route_type == route.type)
        )
        return Audience(
            routes,
            str(selector.direction_id) if selector.HasField("direction_id") else None,
            frozenset(self._stops.get(selector.stop_id, ())) if selector.stop_id else None,
            (run.pattern.id, run.number, run.day) if run else None,
        )


def gravity(alert: gtfs.Alert) -> tuple[bool, int]:
    return alert.effect == gtfs.Alert.NO_SERVICE, alert.severity_level


def _decoded(text: str | bytes) -> str:
    """Protocol buffers hand over a string that is not UTF-8 as bytes."""
    return text.decode(errors="replace") if isinstance(text, bytes) else text
