"""The tags of a grammar, such as `{hour=$}`: reading them, and building values with them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from callframe.domain.spans import Value

MAX_DIGITS = 100  # of a number that arithmetic builds; far longer ones cannot be made floats or text

_ACTION = re.compile(
    r"""\s*+ (?: (?P<field>[^\W\d]\w*+) \s*+ (?P<update>[+*&]?) = | (?P<operator>[+*&]?) ) \s*+
        (?: (?P<item>\$) | "(?P<quoted>[^"]*)" | (?P<bare>[^,"=${}+*&]++) ) \s*+ (?: ,(?!\s*$) | \Z)""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


class TooLarge(ValueError):
    """The words are at fault, not the tag."""

    def __init__(self) -> None:
        super().__init__(f"a number has at most {MAX_DIGITS} digits")


@dataclass(frozen=True)
class TagAction:
    field: str | None
    operator: str  # "+", "*", "&", or "" to set
    operand: str | int | float | None  # None stands for `$`


@lru_cache(maxsize=4096)
def parse_tag(text: str) -> tuple[TagAction, ...]:
    """The actions between a pair of braces. JSGF allows any text there: other text is itself the value."""
    try:
        return read_actions(text)
    except ValueError:
        return (TagAction(None, "", text.strip()),)


def read_actions(text: str) -> tuple[TagAction, ...]:
    """A blank tag has none. Raises ValueError."""
    actions: list[TagAction] = []
    position = 0
    while position < len(text.rstrip()):
        found = _ACTION.match(text, position)
        if not found:
            raise ValueError("expected a value, `$`, `field=value`, or one of + * & before a value")
        operator = found["update"] or found["operator"] or ""
        operand = found["bare"].strip() if found["bare"] else found["quoted"]
        if operand is not None and (
            operator in ("+", "*") or (found["bare"] and not operator and _NUMBER.fullmatch(operand))
        ):
            operand = _number(operand)
        actions.append(TagAction(found["field"], operator, operand))
        position = found.end()
    return tuple(actions)


def is_mistyped(text: str) -> bool:
    """It has the signs of an action, or of a brace left open, but will be taken as text."""
    try:
        read_actions(text)
    except ValueError:
        return any(sign in text for sign in "=$+*&{")
    return False


def apply_tag(text: str, value: Value, item: Value) -> Value:
    """The value so far after a tag, where `$` is `item`. None is no value. Raises ValueError."""
    for action in parse_tag(text):
        operand = item if action.operand is None else action.operand
        if operand is None:
            continue  # an optional item that was not said
        if action.field is None:
            value = _combine(value, action.operator, operand)
        else:
            fields = value if isinstance(value, dict) else {}
            value = fields | {action.field: _combine(fields.get(action.field), action.operator, operand)}
    return value


def pass_up(value: Value, inner: Value) -> Value:
    """The value so far after a rule reference that has no tag."""
    if isinstance(value, dict) and isinstance(inner, dict):
        return value | inner
    return value if inner is None else inner


def _combine(value: Value, operator: str, operand: Value) -> Value:
    if not operator:
        return operand
    if operator == "&":
        if isinstance(value, dict) or isinstance(operand, dict):
            raise ValueError("fields cannot be joined as text")
        return f"{'' if value is None else value}{operand}"
    if operator == "+" and isinstance(operand, dict) and isinstance(value, dict | None):
        fields = value or {}
        return fields | {name: _combine(fields.get(name), "+", each) for name, each in operand.items()}
    left, right = _number(0 if value is None else value), _number(operand)
    result = left + right if operator == "+" else left * right
    if abs(result) >= 10**MAX_DIGITS:
        raise TooLarge
    if isinstance(result, int):
        return result
    result = round(result, 9)  # so that 35 times 0.01 is 0.35
    return int(result) if result.is_integer() else result


def _number(value: Value) -> int | float:
    if isinstance(value, int | float):
        return value
    if not isinstance(value, str) or not _NUMBER.fullmatch(value):
        raise ValueError(f"{value!r} is not a number")
    if len(value.partition(".")[0]) > MAX_DIGITS:
        raise TooLarge
    return float(value) if "." in value else int(value)
