"""What the studio's searches share."""

from datetime import date
from typing import Annotated, Self

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from callframe.errors import CallframeError

MAX_SEARCH_CHARACTERS = 300
FIRST_DAY, LAST_DAY = date(1970, 1, 2), date(9000, 1, 1)

SearchText = Annotated[str | None, Field(max_length=MAX_SEARCH_CHARACTERS)]
_Day = Annotated[date | None, Field(ge=FIRST_DAY, le=LAST_DAY)]


class SearchForm(BaseModel):
    words: Annotated[str, Field(max_length=MAX_SEARCH_CHARACTERS)] = ""
    since: _Day = None
    until: _Day = None  # included
    page: Annotated[int, Field(ge=1, le=1_000_000)] = 1

    @classmethod
    def read(cls, request: web.Request) -> Self:
        try:
            return cls.model_validate({name: text for name, text in request.query.items() if text.strip()})
        except ValidationError as error:
            first = error.errors()[0]
            raise CallframeError(f"cannot search by {first['loc'][0]}: {first['msg']}") from error
