from contextlib import closing
from dataclasses import replace

import pytest

from callframe.agent import Agent
from tests.call.turn_taking.simulator import Simulator


@pytest.fixture(scope="package")
def staffed(flights):
    with closing(Agent(replace(flights.settings, transfer_to="sip:desk@127.0.0.1"))) as agent:
        yield agent


@pytest.fixture
def call(flights):
    """One whose greeting has been heard."""
    return Simulator(flights).hear_out()
