"""Periods as data. What phrases resolve to is tested with the grammar."""

import pytest

from callframe.domain.folder import Folder
from callframe.errors import CallframeError, DomainError
from callframe.slu.times import read_periods, resolve_times


def periods_with(tmp_path, text):
    (tmp_path / "periods.yaml").write_text(f"periods:\n  {text}\n")
    return read_periods(Folder(tmp_path, "en"))


def test_a_domain_changes_one_bound_and_keeps_the_rest(tmp_path):
    periods = periods_with(tmp_path, "morning: {from: 700}")
    windows = resolve_times([{"period": "morning"}, {"period": "evening"}], periods)
    assert [(window["from"], window["to"]) for window in windows] == [(700, 1200), (1800, 2200)]


@pytest.mark.parametrize(
    "text", ["morning: {from: 775}", "tea: {from: 1600}", "tea: {from: 1, to: 2, of: [x]}"]
)
def test_a_mistake_is_reported_with_its_line(tmp_path, text):
    with pytest.raises(DomainError, match=r"periods\.yaml:2: "):
        periods_with(tmp_path, text)


def test_a_period_that_only_the_grammar_has_is_named(tmp_path):
    with pytest.raises(CallframeError, match="'siesta'"):
        resolve_times([{"period": "siesta"}], read_periods(Folder(tmp_path, "en")))
