"""Fields for records that people write, which take a date in any form that a cell may have."""

import re
from collections.abc import Callable
from datetime import date, datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainValidator, TypeAdapter
from pydantic_core import PydanticCustomError

from callframe.domain.cell_notation import Ambiguous
from callframe.tables.reading.dates import date_orders, read_date, read_date_and_time

_EXACT_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:[\d:.]+(Z|[+-][\d:]+)?|\d{10,13}(\.\d+)?")  # ISO, or Unix


def _iso(given: Any, read: Callable[[str, str | None], str]) -> str:
    """Alone, pydantic would take any number, such as a spreadsheet's count of days, for a time in 1970."""
    text = str(given).strip()
    try:
        return read(text, next(iter(date_orders([text])), None))
    except Ambiguous as error:
        raise PydanticCustomError("date", "the day or the month may come first: write YYYY-MM-DD") from error
    except ValueError as error:
        raise PydanticCustomError("date", "expected a date as YYYY-MM-DD") from error


def _date(given: Any) -> str:
    return _iso(given, read_date)


def _time(given: Any) -> Any:
    return given if _EXACT_TIME.fullmatch(str(given)) else _iso(given, read_date_and_time)


def _date_or_time(given: Any) -> date:
    if ":" in str(given):
        return TypeAdapter(datetime).validate_python(_time(given))
    return date.fromisoformat(_date(given))


WrittenDateOrTime = Annotated[date, PlainValidator(_date_or_time)]  # a datetime, if it has a time of day
WrittenDate = Annotated[date, BeforeValidator(_date)]
WrittenTime = Annotated[datetime, BeforeValidator(_time)]
