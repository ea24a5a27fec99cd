"""The grammars name holidays as the library does."""

from datetime import date

import pytest

from callframe.domain.folder import Folder
from callframe.domain.lexicon import Lexicon
from callframe.errors import CallframeError
from callframe.slu.dates.resolution import resolve_dates

TODAY = date(2027, 3, 1)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_moving_holiday_has_a_date_each_year(tmp_path, language):
    (tmp_path / language).mkdir()
    (tmp_path / language / "entities.jsgf").write_text("public <holiday> = <holidays.holiday>;")
    lexicon = Lexicon(Folder(tmp_path, language), {})
    acceptor = lexicon.acceptor("holiday")
    names = acceptor.paths(input_token_type=acceptor.input_symbols()).istrings()
    values = [lexicon.spans(name.split())[0].meanings["holiday"] for name in names]
    moving = [value for value in values if "calendar" in value]
    assert len(moving) > 20
    for value in moving:
        for year in range(2027, 2031):
            assert resolve_dates([value | {"year": year}], TODAY)[0]["date"].startswith(str(year))


def test_a_holiday_is_not_the_day_off_that_stands_in_for_it():
    (day,) = resolve_dates([{"calendar": "US", "holiday": "Independence Day"}], TODAY)
    assert day == {"date": "2027-07-04", "weekday": 7}


def test_a_calendar_that_does_not_exist_is_named():
    with pytest.raises(CallframeError, match="'XX'"):
        resolve_dates([{"calendar": "XX", "holiday": "Easter"}], TODAY)
