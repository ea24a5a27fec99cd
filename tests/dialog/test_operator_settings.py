from datetime import datetime

from callframe.agent import Agent
from callframe.nbest import Hypothesis
from callframe.settings import Settings


def test_the_operators_notice_comes_before_the_greeting(private_environment):
    agent = Agent(Settings(greeting="This is {{ Acme }} Air.", notice="All flights from Denver are delayed."))
    assert agent.greet()[1].reply == "All flights from Denver are delayed. This is {{ Acme }} Air."


def test_a_person_is_offered_only_in_their_hours(ask, private_environment):
    agent = Agent(Settings(agent_hours="Mon-Fri 09:00-17:00"))
    monday, friday_night = datetime(2027, 3, 1, 10), datetime(2027, 3, 5, 20)
    assert ask("an agent please", agent=agent, today=monday).transfers
    assert ask(*["blah"] * 5, agent=agent, today=monday).rules == ["hand_over"]
    closed = ask("an agent please", agent=agent, today=friday_night)
    assert not closed.transfers
    assert "on Monday from 9 AM" in closed.reply
    context, _ = agent.greet(can_transfer=False)
    assert not agent.respond(context, [Hypothesis("operator")], monday)[1].transfers
