"""GTFS Realtime: what riders hear of it, and polling a server on loopback."""

import asyncio
import gzip
import shutil
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from aiohttp import web
from google.protobuf.json_format import ParseDict
from google.transit.gtfs_realtime_pb2 import FeedMessage
from pydantic import ValidationError

from callframe.api import Service
from callframe.domain.realtime_entry import KEY, RealtimeEntry
from callframe.realtime import fetching
from callframe.realtime.snapshot import read_live
from callframe.settings import Settings
from callframe.transit.live import LiveTimes

NOW = datetime(2027, 3, 1, 8, 5, tzinfo=ZoneInfo("America/Denver"))
MOMENT = int(NOW.timestamp())
FROM_OAK, TO_HOSPITAL = "next bus from Main and Oak", "next bus from Main and Oak to the hospital"


def message(*entities, made=MOMENT, **header):
    numbered = [entity | {"id": str(number)} for number, entity in enumerate(entities)]
    header |= {"gtfs_realtime_version": "2.0", "timestamp": made}
    return ParseDict({"header": header, "entity": numbered}, FeedMessage())


def trip(trip_id, *stops, update=None, **descriptor):
    own = {"trip": {"trip_id": trip_id} | descriptor, "stop_time_update": stops}
    return {"trip_update": own | (update or {})}


def late(sequence, minutes):
    return {"stop_sequence": sequence, "departure": {"delay": 60 * minutes}}


def marked(sequence, relationship):
    return {"stop_sequence": sequence, "schedule_relationship": relationship}


def alert(*selectors, text="Detour on Main", **rest):
    header = {"translation": [{"text": "Desvío", "language": "es"}, {"text": text, "language": "en-US"}]}
    return {"alert": {"informed_entity": selectors, "header_text": header} | rest}


@pytest.fixture
def live(millford):
    def publish(*entities, made=MOMENT):
        millford.network.live = read_live(millford.network, [message(*entities, made=made)], 180, "en")

    yield publish
    millford.network.live = LiveTimes()


@pytest.mark.parametrize(
    ("entity", "leaves", "arrives", "words"),
    [
        (trip("e1", late(1, 7)), "08:17", "08:32", "a live time: it is running 7 minutes late."),
        (trip("e1", late(1, 7), late(4, 3)), "08:17", "08:28", "7 minutes late"),
        (trip("e1", late(3, 0)), "08:10", "08:25", "a live time: it is on time."),
        (trip("e1", late(3, -2)), "08:08", "08:23", "two minutes early"),
        (trip("e1", update={"delay": 240}), "08:14", "08:29", "4 minutes late"),
        (
            trip("e1", {"stop_id": "oak", "arrival": {"time": MOMENT + 600, "delay": 9}}),
            "08:15",
            "08:30",
            "live",
        ),
        (trip("e1", late(1, 7), marked(2, "SKIPPED")), "08:17", "08:32", "7 minutes late"),
        (trip("e1", late(1, 4), marked(2, "NO_DATA")), "08:10", "08:25", "Those are scheduled times."),
        (trip("e1", late(3, 20), marked(4, "NO_DATA")), "08:30", "08:45", "at about 8:45 AM"),
        (trip("e1", late(4, 9)), "08:10", "08:34", "scheduled"),
        (trip("e1", late(4, -22)), "09:10", "09:25", "scheduled"),
        (trip("e1", late(1, 7), start_date="20270302"), "08:10", "08:25", "scheduled"),
        (trip("e1", late(1, 7), start_date="soon"), "08:10", "08:25", "scheduled"),
        (trip("e1", late(1, 7), update={"timestamp": MOMENT - 900}), "08:10", "08:25", "scheduled"),
        (trip("e1", late(1, 7), schedule_relationship="DUPLICATED"), "08:10", "08:25", "scheduled"),
        (trip("", late(1, 7), route_id="r5", start_time="08:00:00"), "08:17", "08:32", "7 minutes late"),
        (trip("unknown", late(1, 7)), "08:10", "08:25", "scheduled"),
        (trip("e1", schedule_relationship="CANCELED"), "09:10", "09:25", "8:10 AM on route 5 is cancelled."),
        (trip("e1", marked(3, "SKIPPED")), "09:10", "09:25", "will not stop at Main Street"),
        (trip("e1", marked(4, "SKIPPED")), "09:10", "09:25", "will not stop at Saint Mary's Hospital."),
    ],
)
def test_a_trip_update_changes_what_is_told(live, rider, entity, leaves, arrives, words):
    live(entity)
    turn = rider(TO_HOSPITAL)
    assert [(row["departure_time"][:5], row["arrival_time"][:5]) for row in turn.rows] == [(leaves, arrives)]
    assert words in turn.reply


def test_a_late_bus_can_still_be_caught(live, rider):
    live(trip("e1", late(1, 8)))
    row = rider("next bus from Union Station to the hospital").rows[0]
    assert (row["departure_time"], row["live"], row["delay_minutes"]) == ("08:08:00", True, 8)


def test_a_deleted_trip_is_not_spoken_of(live, rider):
    live(trip("e1", schedule_relationship="DELETED"))
    assert rider(FROM_OAK).reply.endswith("at 9:10 AM. That is the scheduled time.")


def test_a_run_with_a_frequency_is_told_by_its_start(live, rider):
    live(trip("l1", late(1, 5), start_time="10:30:00"), made=MOMENT + 9000)
    assert rider("next bus from the marina", now="2027-03-01 10:35").rows[0]["departure_time"] == "10:45:00"


def test_a_trip_with_no_date_after_midnight_is_last_nights(live, rider):
    live(trip("o1", late(1, 6)), made=MOMENT - 27300)
    assert rider("next bus from the college", now="2027-03-01 00:30").rows[0]["departure_time"] == "00:46:00"


def test_a_stale_feed_gives_way_to_the_timetable(live, rider):
    live(trip("e1", schedule_relationship="CANCELED"), made=MOMENT - 300)
    reply = rider(FROM_OAK).reply
    assert "8:10 AM" in reply and "cancelled" not in reply
    assert reply.endswith("Live times are not available right now, so that is the scheduled time.")
    assert rider("first bus from Main and Oak tomorrow").reply.endswith("That is the scheduled time.")


@pytest.mark.parametrize(
    ("entity", "is_told"),
    [
        (alert({"route_id": "r5"}), True),
        (alert({"route_id": "r7"}), False),
        (alert({"route_id": "r7"}, {"stop_id": "hub"}), True),
        (alert({"route_id": "r7", "stop_id": "hub"}), False),
        (alert({"stop_id": "oak"}), False),
        (alert({"route_type": 3}), True),
        (alert({"route_type": 0}), False),
        (alert({"trip": {"trip_id": "e2"}}), True),
        (alert({"trip": {"trip_id": "e3"}}), False),
        (alert({"route_id": "r5"}, active_period=[{"end": MOMENT}]), False),
        (alert({"route_id": "r5"}, active_period=[{"start": MOMENT + 3000}]), True),
        (alert({"route_id": "r5"}, active_period=[{"start": MOMENT + 86400}]), False),
    ],
)
def test_an_alert_is_told_to_those_whom_it_concerns(live, rider, entity, is_told):
    live(entity)
    reply = rider("next bus from Union Station to the hospital").reply
    assert reply.endswith("Service alert: Detour on Main.") == is_told


def test_an_alert_is_plain_text_and_is_not_repeated(live, rider):
    live(alert({"route_id": "r5"}, text="<b>Use</b> stop\x02 {{ 7 * 7 }} &amp; wait"))
    assert rider(FROM_OAK).reply.endswith("Service alert: Use stop {{ 7 * 7 }} & wait.")
    assert "alert" not in rider(FROM_OAK, "and the one after that").reply


async def serving(aiohttp_server, handler):
    app = web.Application()
    app.router.add_get("/live", handler)
    return str((await aiohttp_server(app)).make_url("/live"))


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ({"status": 503}, "it answered 503"),
        ({"status": 302, "headers": {"Location": "/live"}}, "redirects are not followed"),
        ({"text": "<html>Sign in</html>"}, "not GTFS Realtime"),
        ({"body": b""}, "not GTFS Realtime"),
        ({"body": message(incrementality="DIFFERENTIAL").SerializeToString()}, "DIFFERENTIAL"),
        ({"body": gzip.compress(bytes(2**21)), "headers": {"Content-Encoding": "gzip"}}, "larger than 1 MB"),
        (None, "no answer within"),
    ],
)
async def test_a_bad_answer_is_refused(aiohttp_server, monkeypatch, answer, problem):
    async def handle(request):
        return web.Response(**answer) if answer else await asyncio.sleep(0.3, web.Response())

    monkeypatch.setattr(fetching, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(fetching, "ANSWER_SECONDS", 10 if answer else 0.05)
    address = await serving(aiohttp_server, handle)
    with pytest.raises(fetching.NoMessageError, match=problem):
        await fetching.fetch(address, RealtimeEntry.model_validate(address), None)


@pytest.mark.parametrize(
    "given", ["feed.pb", "http://me:secret@localhost/", {"from": "http://localhost", "every": 600}]
)
def test_bad_settings_are_refused(given):
    with pytest.raises(ValidationError):
        RealtimeEntry.model_validate(given)


async def test_a_line_follows_its_address(aiohttp_server, millford, tmp_path, monkeypatch):
    delays, keys = [7], []

    async def handle(request):
        keys.append(request.headers.get("x-key"))
        return web.Response(body=message(trip("e1", late(1, delays[-1]))).SerializeToString())

    address, root = await serving(aiohttp_server, handle), tmp_path / "line"
    shutil.copytree(millford.lexicon.folder.root, root)
    settings = f"transit:\n  realtime: {{from: '{address}', every: 1, key_header: x-key}}\n"
    (root / "line.yaml").write_text((root / "line.yaml").read_text().replace("transit:\n", settings))
    monkeypatch.setenv(KEY, "sesame")

    def call():
        with Service(Settings(domain=str(root), today=NOW, store=str(tmp_path / "calls.sqlite"))) as service:
            assert "7 minutes late" in service.conversation().say(FROM_OAK).reply
            delays.append(9)
            for _ in range(200):
                if "9 minutes late" in (reply := service.conversation().say(FROM_OAK).reply):
                    break
                time.sleep(0.1)
            return reply

    assert "9 minutes late" in await asyncio.to_thread(call)
    assert set(keys) == {"sesame"}


@pytest.mark.parametrize(
    "said",
    [["is the 5 running late at Main and Oak"], [FROM_OAK, "is it on time"], [FROM_OAK, "how late is it"]],
)
def test_a_rider_asks_whether_it_is_late(live, rider, said):
    assert "8:10 AM" in (reply := rider(*said).reply) and "no news of delays" in reply
    live(trip("e1", late(1, 7)))
    assert "running 7 minutes late" in rider(*said).reply


def test_a_message_goes_stale_to_the_second(live, rider):
    live(trip("e1", late(1, 7)))
    assert "a live time" in rider(FROM_OAK, now="2027-03-01 08:08:00").reply
    assert "not available" in rider(FROM_OAK, now="2027-03-01 08:08:01").reply


def calling(stop, minutes):
    return {"stop_id": stop, "departure": {"time": MOMENT + 60 * minutes}}


OWN_STOPS = calling("oak", 20), calling("nowhere", 25), calling("clinic", 35)
COPY = {"trip_properties": {"trip_id": "x", "start_date": "20270301", "start_time": "08:15:00"}}


@pytest.mark.parametrize(
    "entity",
    [
        trip("x", *OWN_STOPS, schedule_relationship="NEW", route_id="r5"),
        trip("x", *OWN_STOPS, schedule_relationship="ADDED", route_id="r5", start_date="20270301"),
        trip("e2", schedule_relationship="DUPLICATED", update=COPY),
    ],
)
def test_an_extra_trip_runs_while_its_message_is_fresh(live, rider, entity):
    def journey(now):
        (row,) = rider(TO_HOSPITAL, now=now).rows
        return row["trip_id"], row["departure_time"][:5], row["arrival_time"][:5]

    live(entity, made=MOMENT + 360)
    assert journey("2027-03-01 08:11") == ("x", "08:25", "08:40")
    assert journey("2027-03-01 08:20") == ("e2", "09:10", "09:25")
    assert rider(TO_HOSPITAL, "the one after that", now="2027-03-01 08:11").rows[0]["trip_id"] == "e2"
