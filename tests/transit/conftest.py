"""A small model-written feed, and the line that is made of it."""

import zipfile
from datetime import datetime

import pytest

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.tables.deriving.folder import write_transit_line

MONDAY = "2027-03-01 08:05"
FILES = {
    "agency.txt": "agency_name,agency_timezone,agency_phone\nMillford Transit,America/Denver,555-0100\n",
    "routes.txt": "route_id,route_short_name,route_long_name,route_type\n"
    "r5,5,Crosstown,3\nr7,7,,3\nloop,,Lakeside Loop,3\nowl,N1,,3\n",
    "stops.txt": """stop_id,stop_code,stop_name,stop_lat,stop_lon,location_type,parent_station,zone_id
hub,,Union Station,40.000,-105.000,1,,
bay1,101,Bay 1,40.000,-105.000,0,hub,in
bay2,102,Bay 2,40.0001,-105.000,0,hub,in
main_e,201,Main St & 3rd Ave EB,40.000,-104.990,,,in
main_w,202,3rd Ave @ Main St WB,40.0002,-104.990,,,in
oak,203,Main St/Oak Rd (Walmart),40.000,-104.980,,,in
clinic,204,St Mary's Hospital,40.000,-104.950,,,out
college,301,Millford Community College,40.030,-105.000,,,in
pine,302,Pine Dr at Hwy 267 (Walmart),40.020,-105.000,,,in
church_n,303,Church Lane,40.010,-105.000,,,in
marina,401,Marina,39.990,-105.000,,,in
church_s,402,Church Lane,39.980,-105.000,,,in
""",
    "calendar.txt": "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,"
    "start_date,end_date\n"
    "week,1,1,1,1,1,0,0,20270101,20271231\ndaily,1,1,1,1,1,1,1,20270101,20271231\n",
    "calendar_dates.txt": "service_id,date,exception_type\nweek,20270531,2\nfair,20270306,1\n",
    "trips.txt": """route_id,service_id,trip_id,trip_headsign
r5,week,e1,Hospital
r5,week,e2,Hospital
r5,week,e3,Hospital
r5,fair,e4,Hospital
r5,week,w1,Downtown
r7,week,n1,College
loop,daily,l1,
owl,daily,o1,
owl,daily,o2,
""",
    "stop_times.txt": "trip_id,stop_sequence,stop_id,arrival_time,departure_time,pickup_type,drop_off_type\n"
    + "".join(
        f"{trip},1,bay1,{hour}:00:00,{hour}:00:00\n{trip},2,main_e,,\n"
        f"{trip},3,oak,{hour}:10:00,{hour}:10:00,{int(trip == 'e3')},0\n"
        f"{trip},4,clinic,{hour}:25:00,{hour}:25:00\n"
        for trip, hour in (("e1", 8), ("e2", 9), ("e3", 17), ("e4", 11))
    )
    + """w1,30,bay1,09:00:00,09:00:00
w1,10,clinic,08:30:00,08:30:00
w1,20,main_w,08:50:00,08:50:00
n1,1,bay2,09:10:00,09:10:00
n1,2,church_n,09:14:00,09:14:00,0,1
n1,3,pine,09:20:00,09:20:00
n1,4,college,09:30:00,09:30:00
l1,1,bay2,00:00:00,00:00:00
l1,2,marina,00:10:00,00:10:00
l1,3,church_s,00:15:00,00:15:00
l1,4,bay2,00:25:00,00:25:00
o1,1,college,24:40:00,24:40:00
o1,2,bay2,25:00:00,25:00:00
o2,1,college,01:30:00,01:30:00
o2,2,bay2,01:50:00,01:50:00
""",
    "frequencies.txt": "trip_id,start_time,end_time,headway_secs,exact_times\nl1,10:00:00,12:00:00,1800,1\n",
    "fare_attributes.txt": "fare_id,price,currency_type,transfers\ntown,1.50,USD,0\nfar,3,USD,0\n",
    "fare_rules.txt": "fare_id,origin_id,destination_id\ntown,in,in\nfar,in,out\nfar,out,in\n",
}


def write_feed(path, folder="", encode=str.encode, **changes):
    """A change is named after its file. None leaves that out."""
    files = FILES | {f"{name}.txt": text for name, text in changes.items()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            if text is not None:
                archive.writestr(zipfile.ZipInfo(folder + name), encode(text))
    return path


def call_on(agent, *said, now=MONDAY):
    """The last turn. Words that start with # are keyed."""
    context, today = Context(), datetime.fromisoformat(now)
    for text in said:
        if text.startswith("#"):
            context, turn = agent.press(context, text[1:], today)
        else:
            context, turn = agent.respond(context, [Hypothesis(text)], today)
    return turn


@pytest.fixture(scope="session")
def millford(tmp_path_factory, private_environment):
    scratch = tmp_path_factory.mktemp("transit")
    write_transit_line(scratch / "line", str(write_feed(scratch / "feed.zip")), [], "en")
    agent = Agent(Settings(domain=str(scratch / "line")))
    yield agent
    agent.close()


@pytest.fixture
def rider(millford):
    return lambda *said, now=MONDAY: call_on(millford, *said, now=now)
