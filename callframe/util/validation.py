"""Pydantic's complaints, as errors that a user can put right."""

from pydantic import ValidationError

from callframe.errors import CallframeError


def first_mistake(error: ValidationError) -> CallframeError:
    first = error.errors()[0]
    return CallframeError(": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]])))
