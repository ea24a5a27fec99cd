"""Feeds as agencies publish them, and as they go wrong."""

import zipfile
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from callframe.dialog.lookup.travel.request import TravelRequest
from callframe.errors import CallframeError
from callframe.slu.semantics.frames import SlotValue
from callframe.tables.deriving.transit import ReadFeed, name_reader
from callframe.transit import feed
from callframe.transit.expiry import expiry_warnings
from callframe.transit.fares import price_of_journey
from callframe.transit.geography import points_at
from callframe.transit.naming import FeedStop, StopNames
from tests.transit.conftest import FILES, write_feed

TIMES, STOPS = FILES["stop_times.txt"], FILES["stops.txt"]


@pytest.fixture
def read(tmp_path):
    return lambda **changes: ReadFeed(write_feed(tmp_path / "feed.zip", **changes), "en")


def journey(network, origin, destination=None, now="2027-03-01 08:05"):
    """Between two stops' numbers."""
    fills = [
        SlotValue(slot, "number", code)
        for slot, code in (("origin", origin), ("destination", destination))
        if code
    ]
    moment = datetime.fromisoformat(now).replace(tzinfo=ZoneInfo("America/Denver"))
    return TravelRequest(network, fills, moment, None).journey


def timetable(network):
    return [
        (one.route.id, [network.stops[at].said for at in one.stops], one.departs.tolist())
        for one in network.patterns
    ]


@pytest.mark.parametrize(
    "saved",
    [
        {"folder": "google_transit/"},
        {"encode": lambda text: text.encode("utf-8-sig")},
        {"encode": lambda text: text.encode("utf-16")},
        {"encode": lambda text: (text.replace("\n", "\r\n") + "\r\n,,\r\n").encode()},
        {"encode": lambda text: text.replace(",", " , ").encode()},
        {
            "encode": lambda text: "\n".join(
                '"' + row.replace(",", '","') + '"' for row in text.splitlines()
            ).encode()
        },
        {"stop_times": TIMES.replace("24:40:00", "24:40").replace("08:", "8:")},
    ],
)
def test_however_it_is_saved(read, millford, saved):
    assert timetable(read(**saved).network) == timetable(millford.network)


def test_a_folder_in_windows_text(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_bytes(text.replace("Marina", "Café Marina").encode("cp1252"))
    assert "Café Marina" in [stop.said for stop in ReadFeed(tmp_path, "en").network.stops]


def test_a_feed_with_only_calendar_dates(read):
    network = read(calendar=None, calendar_dates="service_id,date,exception_type\nweek,20270302,1\n").network
    assert network.calendar.first_day == network.calendar.last_day == date(2027, 3, 2)
    assert journey(network, "101", now="2027-03-02 08:30").legs[0].trip.id == "e2"


def test_the_publishers_dates_bound_the_calendars_and_check_warns(read):
    network = read(feed_info="feed_start_date,feed_end_date\n20270201,20270320\n").network
    assert journey(network, "101", now="2027-03-22 07:00") is None
    assert not list(expiry_warnings(network, date(2027, 2, 2)))
    assert "expires on 2027-03-20" in next(expiry_warnings(network, date(2027, 3, 1)))
    assert "expired" in next(expiry_warnings(network, date(2027, 3, 21)))


def test_a_time_that_wraps_at_midnight(read):
    network = read(stop_times=TIMES.replace("24:40:00", "23:50:00").replace("25:00:00", "00:10:00")).network
    assert journey(network, "301", "102", now="2027-03-01 23:00").minutes == 20


@pytest.mark.parametrize(("rule", "leaves"), [("2,600", "09:10"), ("2,601", None), ("3,", None)])
def test_the_feeds_own_rules_for_a_change(read, rule, leaves):
    transfers = f"from_stop_id,to_stop_id,transfer_type,min_transfer_time\nhub,hub,{rule}\n"
    found = journey(read(transfers=transfers).network, "204", "301")
    assert (found and f"{found.legs[1].leaves_at:%H:%M}") == leaves


def test_a_train_is_anything_on_rails_and_a_bus_is_anything_at_all(read):
    network = read(routes=FILES["routes.txt"].replace("Loop,3", "Loop,1")).network

    def first(stop, mode):
        fills = [SlotValue("origin", "stop_name", stop), SlotValue("mode", "vehicle", mode)]
        return TravelRequest(network, fills, datetime(2027, 3, 1), None).journey.legs[0].route.id

    assert (first("Union Station", "train"), first("Marina", "bus")) == ("loop", "loop")


def test_a_fare_that_allows_a_change_is_paid_once(read):
    network = read(
        fare_attributes="fare_id,price,currency_type,transfers\nall,2,EUR,1\n", fare_rules=None
    ).network
    assert price_of_journey(network, journey(network, "204", "301")) == (2, 2, "EUR")


def test_fares_by_products_and_areas(read):
    network = read(
        fare_attributes=None,
        fare_rules=None,
        rider_categories="rider_category_id,is_default_fare_category\nadult,1\nchild,0\n",
        fare_products="fare_product_id,rider_category_id,amount,currency\nnear,adult,2,USD\nnear,child,1,USD\nfar,,5,USD\n",
        stop_areas="area_id,stop_id\ntown,hub\nedge,clinic\n",
        fare_leg_rules="from_area_id,to_area_id,fare_product_id\ntown,edge,far\n,,near\n",
    ).network
    assert price_of_journey(network, journey(network, "101", "204")) == (5, 5, "USD")
    assert price_of_journey(network, journey(network, "102", "301")) == (2, 2, "USD")


@pytest.mark.parametrize(
    ("written", "said", "heard"),
    [
        ("N MAIN ST NS E ST", "North Main Street at E Street", "main and e"),
        (
            "Dr King Dr / St Johns Rd (Stop B)",
            "Doctor King Drive and Saint Johns Road (Stop B)",
            "Saint Johns at Doctor King",
        ),
        ("Times Sq-42 St", "Times Square, 42nd Street", "forty second street"),
        ("AVENUE A/E 111 ST", "Avenue A and East 111th Street", "111th and Avenue A"),
        ("Pass Rd Cold Stream Rd", "Pass Road Cold Stream Road", "Cold Stream and Pass"),
        ("US 50 @ Elm (US Bank) - Depart", "US 50 at Elm (US Bank)", "Elm and Highway fifty"),
        ("Lake TC Bay #3", "Lake Transit Center Bay 3", "Lake Transit Center"),
    ],
)
def test_names(written, said, heard):
    reader = name_reader("en")
    names = StopNames(reader, [FeedStop("1", "", written, "", 0, 0, "", "")], points_at([0], [0]), [])
    assert reader.stop_name(written).said == said
    assert reader.key(heard) in {reader.key(spoken) for _, spoken in names.spellings()}


def test_a_feeds_own_misspelling_can_be_said_rightly():
    written = ["Alpine Villiage Inn", "Village Green", "Village Hall", "Old Village"]
    stops = [FeedStop(name, "", name, "", 0, 0, "", "") for name in written]
    names = StopNames(name_reader("en"), stops, points_at([0, 1, 2, 3], [0] * 4), [])
    assert "Alpine Village Inn" in [text for _, text in names.spellings()]


def test_rows_that_point_nowhere_are_left_out_and_noted(read):
    notes = read(stop_times=TIMES + "e1,9,gone,08:40:00,08:40:00\nghost,1,oak,08:00:00,08:00:00\n").notes
    assert [note.partition("feed.zip/")[2] for note in notes] == [
        "stop_times.txt:33: its stop is not in stops.txt. Rows left out: 1",
        "stop_times.txt:34: its trip is not among those of trips.txt that run. Rows left out: 1",
    ]


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"stops": None}, "is no GTFS feed: it has no stops.txt"),
        ({"trips": "route_id,trip_id\nr5,e1\n"}, "trips.txt:1: there is no column service_id"),
        ({"agency": "agency_timezone\nMars/Base\n"}, "agency.txt:2: no time zone 'Mars/Base'"),
        ({"calendar": None, "calendar_dates": None}, "has no days of service"),
        (
            {"calendar_dates": "service_id,date,exception_type\nweek,31/05/2027,2\n"},
            "calendar_dates.txt:2: '31/05/2027' is no date",
        ),
        ({"stop_times": TIMES.replace("8:10:00", "8h10", 1)}, "stop_times.txt:4: '8h10' is no time"),
        ({"stop_times": TIMES.partition("\n")[0]}, "has no trip with two timed stops"),
        ({"stops": STOPS + "x" * 200_000}, "over the limit of 100,000 characters"),
        (
            {"frequencies": "trip_id,start_time,end_time,headway_secs\nl1,0:00:00,9:00:00,0\n"},
            "frequencies.txt:2: it needs",
        ),
        (
            {"frequencies": "trip_id,start_time,end_time,headway_secs\n" + "l1,0:00:00,99:00:00,1\n" * 20},
            "over the limit of 20,000,000 stop times",
        ),
    ],
)
def test_a_bad_feed_is_refused_with_its_cause(read, changes, problem):
    with pytest.raises(CallframeError, match=problem):
        read(**changes)


def test_a_bad_zip_is_refused_with_its_cause(tmp_path, monkeypatch):
    whole = write_feed(tmp_path / "feed.zip").read_bytes()
    for content, problem in ((whole[:-30], "cut short"), (whole.replace(b"Marina", b"Marine"), "Bad CRC")):
        (tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(CallframeError, match=problem):
            ReadFeed(tmp_path / "bad.zip", "en")
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as outer:
        outer.writestr("bus.zip", whole)
    with pytest.raises(CallframeError, match="holds other zips"):
        ReadFeed(tmp_path / "bad.zip", "en")
    monkeypatch.setattr(feed, "MAX_FILE_BYTES", 600)
    with pytest.raises(CallframeError, match="over the limit of 600 bytes"):
        ReadFeed(write_feed(tmp_path / "big.zip", feed_info=""), "en")
