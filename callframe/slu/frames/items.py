"""Reads a slot of the type `items`: things with a count and options, to be added, changed or taken off.

Which count and options go with which thing depends on their order, which cases do not see. Its value is
`{"edits": [...], "done": bool}`, and the dialog applies the edits to the order so far.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from callframe.domain.spans import Span
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import AND, NOT, Mention
from callframe.slu.semantics.patterns import is_padding

ITEMS = "items"
# Concepts of the domain's grammars.
ITEM, PART, OPTION = "ordered_item", "ordered_part", "ordered_option"
COUNT, SINGLE, EACH, VERB, DONE = "item_count", "item_single", "item_each", "item_verb", "items_done"
THOSE = "item_those"  # what an answer has just been about
QUESTION = "item_question"  # a group of them: beside one of these, an item is only asked about
NO, WITH, OF, INTO, WHETHER = "no", "with", "of", "swapped_for", "whether"

# The values of VERB. With `amend`, an item that is on the order is changed, and any other is added.
ADD, MORE, REMOVE, CHANGE, AMEND = "add", "more", "remove", "change", "amend"
MAX_EDITS = 20


@dataclass
class Edit:
    verb: str | None = None
    count: int | None = None
    single: bool = False  # "a latte", where "the latte" may be all of them
    some: bool = False  # the count is of those ordered, as in "one of the lattes"
    each: bool = False
    item: str | None = None
    part: str | None = None  # some words of a name, or a sort of item
    sort: str | None = None  # words straight after an item's name: its sort, or else another item
    options: list[str] = field(default_factory=list)
    without: list[str] = field(default_factory=list)
    before_name: int = 0  # how many of the options came first, and so may tell which one is meant
    into: "Edit | None" = None

    @property
    def is_named(self) -> bool:
        return bool(self.item or self.part)

    @property
    def says_something(self) -> bool:
        return self.is_named or bool(self.options or self.without) or self.count is not None

    @classmethod
    def of(cls, given: dict[str, object]) -> "Edit":
        edit = cls(**given)  # type: ignore[arg-type]
        edit.into = cls.of(into) if isinstance(into := given["into"], dict) else None
        return edit


def gist_of(value: dict[str, Any]) -> dict[str, Any]:
    """What the value asks for, however it was put: "I'd like a latte" and "one latte" are the same order."""
    return {"edits": [_gist(Edit.of(edit)) for edit in value.get("edits", ())], "done": value["done"]}


def _gist(edit: Edit) -> dict[str, Any]:
    is_new = edit.is_named and edit.verb in (None, ADD) and not edit.some
    plain = replace(edit, options=sorted(edit.options), without=sorted(edit.without), before_name=0)
    if is_new:
        # With options and no article, it may be about one that is on the order.
        is_one = edit.single or not (edit.options or edit.without)
        plain = replace(
            plain, verb=None, single=False, count=1 if edit.count is None and is_one else edit.count
        )
    said = {name: part for name, part in vars(plain).items() if part or (name == "count" and part == 0)}
    return said | ({"into": _gist(edit.into)} if edit.into else {})


def read_items(
    spans: Sequence[Span], slot: str, expected: str | None, questions: frozenset[str]
) -> tuple[Mention | None, set[int]]:
    """The slot's mention, and the positions that it accounts for."""
    reader = _Reader(spans)
    is_question = any(not questions.isdisjoint(span.meanings) for span in spans)
    is_question = is_question or any(WHETHER in span.meanings for span in spans[:1])
    if is_question and not any(span.meanings.get(VERB) in (ADD, REMOVE, CHANGE) for span in spans):
        return None, set()
    edits = reader.edits()
    # A bare number may answer some other question.
    is_meant = expected in (slot, None) or any(edit.is_named or edit.options or edit.verb for edit in edits)
    done = [at for at, span in enumerate(spans) if DONE in span.meanings and (edits or expected == slot)]
    if not is_meant or not (edits or done):
        return None, set()
    used = {*(reader.used if edits else ()), *done}
    words = " ".join(word for at in sorted(used) for word in spans[at].words)
    value = {"edits": [asdict(edit) for edit in edits[:MAX_EDITS]], "done": bool(done)}
    return Mention(slot, ITEMS, value, min(used), words, ITEMS, None), used if len(
        edits
    ) <= MAX_EDITS else set()


class _Reader:
    def __init__(self, spans: Sequence[Span]) -> None:
        self._spans = spans
        self._edits = [Edit()]
        self._edit = self._edits[0]  # the one being filled, which may be the `into` of the last
        self._is_negated = self._is_after_with = self._is_joined = False
        self._was_negated = False  # the last edit is a removal by "not", which holds for it alone
        self._named_at = -1
        self.used: set[int] = set()

    def edits(self) -> list[Edit]:
        for at, span in enumerate(self._spans):
            if self._take(at, span):
                self.used.add(at)
        *others, last = self._edits
        if others and last.verb and not last.says_something and others[-1].verb in (None, AMEND, ADD):
            others[-1].verb = last.verb  # "a mocha instead", "a mocha as well"
        return [edit for edit in self._edits if edit.says_something or (edit.verb and edit.single)]

    def _take(self, at: int, span: Span) -> bool:
        means, edit = span.meanings, self._edit
        if OPTION in means and (ITEM not in means or self._is_after_with or self._is_before_item(at)):
            self._option(at, str(means[OPTION]))
        elif ITEM in means or (PART in means and not is_padding(span) and COUNT not in means):
            self._name(at, means.get(ITEM), means.get(PART))
        elif VERB in means:
            self._verb(str(means[VERB]))
        elif COUNT in means:
            if self._counts_something_else(at):
                return False
            self._count(at, int(means[COUNT]))
        elif SINGLE in means:
            if edit.is_named and self._is_before_item(at) and not self._is_after_with:
                self._next()
            self._edit.single = self._edit.single or not self._edit.is_named
        elif INTO in means and edit.verb == CHANGE and edit is self._edits[-1] and WITH not in means:
            if edit.says_something:
                self._edit = edit.into = Edit()
        elif NO in means and not self._negates(at):
            edit.verb = edit.verb or (None if edit.says_something else CHANGE)
            return False  # it is an answer too
        elif NOT in means or NO in means:
            self._is_negated = True
        elif THOSE in means and edit.verb == ADD and not edit.says_something and at + 1 == len(self._spans):
            edit.single = True
        elif EACH in means:
            edit.each = True
        else:
            self._is_joined |= AND in means
            self._is_after_with = WITH in means or (self._is_after_with and AND not in means)
            self._is_negated &= WITH not in means and UNKNOWN not in means  # "without pineapple"
            return False
        return True

    def _next(self) -> None:
        """A verb holds for a list, as in "take off the latte and the scone"."""
        verb = self._edits[-1].verb
        self._edit = Edit(verb if verb != REMOVE or not self._was_negated else None)
        self._edits.append(self._edit)
        self._is_after_with = self._is_joined = self._was_negated = False

    def _verb(self, verb: str) -> None:
        edit = self._edit
        if verb == MORE and not edit.is_named and not edit.options:  # "two more"
            edit.verb, edit.single = MORE, True
            return
        if edit.says_something:
            self._next()
        if verb != AMEND or not self._edit.verb:
            self._edit.verb, self._is_negated = verb, False

    def _count(self, at: int, count: int) -> None:
        edit = self._edit
        is_pronoun = count == 1 and edit.options and not edit.is_named and not self._is_before_value(at)
        if is_pronoun:  # "the large one"
            return
        is_new_count = edit.verb == CHANGE and not self._is_joined and not self._is_before_item(at)
        if edit.count is not None or (edit.says_something and not is_new_count):
            self._next()
        self._edit.count, self._is_negated = count, self._is_negated and self._is_before_item(at)
        self._edit.some = at + 1 < len(self._spans) and OF in self._spans[at + 1].meanings

    def _option(self, at: int, option: str) -> None:
        if self._edit.is_named and self._is_before_item(at) and not self._is_after_with:
            self._next()
        is_negated = self._is_negated and (self._edit.is_named or not self._is_before_item(at))
        (self._edit.without if is_negated else self._edit.options).append(option)

    def _name(self, at: int, item: object, part: object) -> None:
        if self._edit.item and not item and self._named_at == at - 1:  # "pepperoni pizza"
            self._edit.sort = str(part)
            return
        self._named_at = at
        follows_part = self._edit.part and not self._is_joined and not item and not self._edit.without
        if self._edit.is_named and not follows_part:
            is_replacement = self._edit.verb == CHANGE and self._is_after_with and not self._edits[-1].into
            if is_replacement:  # "replace the latte with a mocha"
                self._edit = self._edits[-1].into = Edit()
            else:
                self._next()
        edit = self._edit
        edit.before_name = len(edit.options)
        edit.item, edit.part = (str(item), None) if item else (None, f"{edit.part or ''} {part}".strip())
        if self._is_negated:
            if len(self._edits) > 1 and self._edits[-2].verb == CHANGE:  # "make it a mocha, not a latte"
                self._edits[-2].verb = ADD
            edit.verb, self._was_negated = REMOVE, True
        self._is_negated = self._is_joined = self._is_after_with = False

    def _is_before_item(self, at: int) -> bool:
        """Only options stand between this and the name of an item."""
        for span in self._spans[at + 1 :]:
            if ITEM in span.meanings or (PART in span.meanings and OPTION not in span.meanings):
                return not is_padding(span)
            if OPTION not in span.meanings:
                break
        return False

    def _counts_something_else(self, at: int) -> bool:
        """As in "two frappes", which are not on the menu, or "12 Main Street"."""
        is_before_unknown = any(UNKNOWN in span.meanings for span in self._spans[at + 1 : at + 2])
        return is_before_unknown and not self._is_before_item(at + 1)

    def _is_before_value(self, at: int) -> bool:
        return any(span.meanings.keys() & {ITEM, PART, OPTION} for span in self._spans[at + 1 : at + 2])

    def _negates(self, at: int) -> bool:
        """As in "no sugar", and not in "no, a latte"."""
        return self._is_before_value(at) and self._spans[at].end == self._spans[at + 1].start
