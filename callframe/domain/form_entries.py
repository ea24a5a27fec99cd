"""The key `collect` of `line.yaml`: the forms that callers can fill in."""

from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from callframe.domain.files import Spec

MAX_FORMS = 12
MAX_FIELDS = 12
MAX_CHOICES = 30

# These become words of a grammar.
Sayable = Annotated[str, Field(pattern=r"^\w[\w '-]{0,59}$")]


class FieldEntry(Spec):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: Sayable
    question: str | None = Field(default=None, min_length=1, max_length=300)
    choices: list[Sayable] = Field(default=[], max_length=MAX_CHOICES)

    @model_validator(mode="before")
    @classmethod
    def _from_short_form(cls, given: Any) -> Any:
        if isinstance(given, str):
            return {"name": given}
        if not isinstance(given, dict) or len(given) != 1:
            raise ValueError("write a name, `name: question` or `name: [choice, choice]`")
        ((name, said),) = given.items()
        key = "choices" if isinstance(said, list) else "question"
        return {**(said if isinstance(said, dict) else {key: said}), "name": name}


class FormEntry(Spec):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    ask: list[FieldEntry] | None = Field(default=None, min_length=1, max_length=MAX_FIELDS)
    noun: Sayable | None = None
    also: Annotated[
        list[Sayable], BeforeValidator(lambda said: [said] if isinstance(said, str) else said)
    ] = []
    notify: str | None = None

    # For an order.
    items: str | None = None  # the table of what can be ordered
    options: str | None = None  # the table of what can go with an item
    required: list[str] = []  # the groups of options that have to be chosen from
    most: int = Field(default=20, ge=1, le=99)  # of one item

    @model_validator(mode="before")
    @classmethod
    def _from_nothing(cls, given: Any) -> Any:
        return {} if given is None else given

    @model_validator(mode="after")
    def _has_items(self) -> "FormEntry":
        if (self.options and not self.items) or (self.required and not self.options):
            raise ValueError("`required` needs `options`, and `options` needs `items`")
        return self


def _by_name(given: Any) -> Any:
    names = [given] if isinstance(given, str) else given
    is_plain = isinstance(names, list) and all(isinstance(name, str) for name in names)
    return dict.fromkeys(names) if is_plain else given


Forms = Annotated[dict[Sayable, FormEntry], BeforeValidator(_by_name), Field(max_length=MAX_FORMS)]
