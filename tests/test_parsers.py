"""Damaged input is read, or refused in one line. `scripts/bench faults` tries many more, and the limits."""

import pytest
from benchmarks._parsers import PARSERS, faults_in


@pytest.mark.parametrize("name", PARSERS)
def test_damaged_input(name, tmp_path):
    assert faults_in(PARSERS[name], tmp_path, max(40 // PARSERS[name].cost, 2)) == {}
