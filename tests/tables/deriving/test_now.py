from contextlib import closing
from datetime import datetime

from tests.tables.conftest import open_line

SHOPS = "Shop,Hours,Days\nBakery,6am-1pm,Daily\nFlorist,9am-5pm,Mon-Fri\nArcade,noon-10pm,Weekends\n"
MONDAY_AFTERNOON = datetime(2027, 3, 1, 14, 10)


def test_open_now_goes_by_the_clock_and_says_so(tmp_path):
    with closing(open_line(tmp_path, SHOPS)) as line:

        def shops(text):
            return {row["shop"] for row in line(text, now=MONDAY_AFTERNOON).rows}

        assert shops("what is open now") == shops("which shops are currently open") == {"Florist"}
        assert shops("which shops are closed right now") == {"Bakery", "Arcade"}
        assert shops("now which shops are open at 7 am") == {"Bakery"}
        assert "2:10 PM on Mondays" in line("what is open now", now=MONDAY_AFTERNOON).reply
        assert line("is the bakery open at the moment", now=MONDAY_AFTERNOON).reply.startswith("No.")
        assert line("is the florist open now", now=MONDAY_AFTERNOON).reply.startswith("Yes.")
