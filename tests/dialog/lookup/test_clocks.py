from datetime import UTC, datetime

from callframe.agent import Agent
from callframe.settings import Settings


def test_today_follows_the_airports_time_zone_and_else_the_lines(ask, private_environment):
    east, west = (Agent(Settings(timezone=zone)) for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"))
    assert (east.today() - west.today()).days in (1, 2)  # their clocks are 25 hours apart
    night = datetime(2027, 3, 2, 6, tzinfo=UTC)  # the 2nd in Boston, and still the 1st in Denver

    def days(text):
        return [ask(text, agent=agent, today=night).slots["date"]["date"] for agent in (east, west)]

    assert days("flights to Miami today") == ["2027-03-02", "2027-03-01"]
    assert days("Boston to Miami today") == ["2027-03-02"] * 2
    assert days("Denver to Miami today") == ["2027-03-01"] * 2
