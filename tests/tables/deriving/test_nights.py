from contextlib import closing
from datetime import datetime

import pytest

from callframe.agent import Agent
from callframe.dialog.context.state import Context
from callframe.nbest import Hypothesis
from callframe.settings import Settings

MONDAY = datetime(2027, 3, 1, 9, 30)
# Each show, with its weekday, its date and its start.
SHOWS = [
    ("Owl", "Friday", "2027-03-05", "01:00"),
    ("Lark", "Friday", "2027-03-05", "10:00"),
    ("Heron", "Friday", "2027-03-05", "21:00"),
    ("Moth", "Saturday", "2027-03-06", "01:30"),
    ("Wren", "Saturday", "2027-03-06", "22:00"),
]


@pytest.mark.parametrize(("header", "cell"), [("Day", 1), ("Date", 2)])
def test_a_night_has_the_next_days_small_hours(make, header, cell):
    root, _ = make(f"Show,{header},Starts\n" + "".join(f"{row[0]},{row[cell]},{row[3]}\n" for row in SHOWS))

    def shows(*said, now=MONDAY):
        context = Context()
        for text in said:
            context, turn = agent.respond(context, [Hypothesis(text)], now)
        return {row["show"] for row in turn.rows}

    with closing(Agent(Settings(domain=str(root)))) as agent:
        assert shows("which shows are on Friday night") == {"Heron", "Moth"}
        assert shows("which shows are on Friday", "at night") == {"Heron", "Moth"}
        assert shows("shows on March 5th at night") == {"Heron", "Moth"}
        assert shows("shows tomorrow night", now=datetime(2027, 3, 4, 12)) == {"Heron", "Moth"}
        assert shows("shows on Friday morning") == {"Owl", "Lark"}
        assert "Owl" in shows("shows tonight", now=datetime(2027, 3, 5, 0, 30))
        assert shows("when is the next show", now=datetime(2027, 3, 5, 12)) == {"Heron"}
        assert shows("when is the next show", now=datetime(2027, 3, 5, 23)) == {"Moth"}
        assert shows("the next show on Saturday", now=datetime(2027, 3, 5, 12)) == {"Moth"}
