"""Derives the forms under `collect`, as one part of a line."""

import re
from dataclasses import dataclass
from pathlib import Path

from callframe.domain.files import KeyPath, Spec, mistake, read_spec
from callframe.domain.folder import LINE_FILE
from callframe.domain.form_entries import FieldEntry, FormEntry
from callframe.domain.line_file import LineFile
from callframe.tables.deriving.facets import slug_of
from callframe.tables.deriving.plan import engine_slots
from callframe.tables.deriving.templates import write_part
from callframe.tables.deriving.vocabulary import TEMPLATES, read_vocabulary

PART = "forms"
MESSAGE = "message"  # the form for a caller who cannot be put through
HOLDER = "name"
# Slots that the layers of transactions declare. The first few have a type, and questions of their own.
TYPED = (HOLDER, "phone", "email", "postcode")
_DECLARED = (*TYPED, "code", "move", "every", "date", "time", "people", "items", "department", "request")


class KnownForm(Spec):
    names: list[str]
    noun: str
    ask: list[str]
    offer: str  # it follows "I can"
    said: str  # an expansion of a grammar


class KnownField(Spec):
    names: list[str]
    label: str
    question: str | None = None
    told: str | None = None  # what leads up to its value in a read-back


class KnownChoice(Spec):
    names: list[str]
    said: str


class FormsVocabulary(Spec):
    forms: dict[str, KnownForm]
    fields: dict[str, KnownField]
    any_form: KnownForm
    with_items: KnownForm
    choices: list[KnownChoice]
    yes_or_no: list[str]


@dataclass(frozen=True)
class FormField:
    slot: str
    label: str
    question: str | None
    told: str | None
    choices: list[str]
    said: dict[str, str]  # for each choice, an expansion of a grammar

    @property
    def is_verbatim(self) -> bool:
        return not self.choices and self.slot not in TYPED


@dataclass(frozen=True)
class Form:
    name: str
    key: str  # in line.yaml
    entry: FormEntry
    noun: str
    offer: str
    said: str
    fields: tuple[FormField, ...]


def plan_forms(root: Path, line: LineFile, language: str) -> list[Form]:
    if not line.forms and not line.transfer:
        return []
    planner = _Planner(root, language)
    forms = [planner.form(key, entry) for key, entry in line.forms.items()]
    if line.transfer and MESSAGE not in (form.name for form in forms):
        forms.append(planner.form(MESSAGE, FormEntry()))
    return forms


def kept_slots(line: LineFile, forms: list[Form]) -> tuple[str, ...]:
    """The names that no column's slot may have."""
    return (*_DECLARED, *(one.slot for form in forms for one in form.fields)) if line.transacts else ()


def write_forms(target: Path, forms: list[Form], line: LineFile, has_tables: bool, language: str) -> None:
    if forms:
        fields = list({field.slot: field for form in forms for field in form.fields}.values())
        beside = {"does_more": has_tables or bool(line.book), "has_faq": line.has_faq}
        write_part(target, PART, language, {"forms": forms, "fields": fields, "typed": TYPED, **beside})


class _Planner:
    def __init__(self, root: Path, language: str) -> None:
        self._paths, self._language = [root / LINE_FILE], language
        self._variants = read_vocabulary(language).variants
        self._words = read_spec([TEMPLATES / PART / language / "vocabulary.yaml"], FormsVocabulary)
        self._names: set[str] = set()
        self._choices: dict[str, list[str]] = {}

    def form(self, key: str, entry: FormEntry) -> Form:
        words, keys = self._words, ["collect", key]
        name = next((name for name, one in words.forms.items() if _plain(key) in one.names), slug_of(key))
        if not name or name in self._names:
            raise mistake(self._paths, keys, f"give the form {key!r} a name of its own, in Latin letters")
        self._names.add(name)
        known = words.with_items if entry.items else words.forms.get(name, words.any_form)
        noun = entry.noun or known.noun.replace("NOUN", _plain(key))
        asked = entry.ask or [FieldEntry.model_validate(one) for one in known.ask]
        fields = [self._field(one, [*keys, "ask", place]) for place, one in enumerate(asked)]
        if len({field.slot for field in fields}) < len(fields):
            raise mistake(self._paths, [*keys, "ask"], "the same thing is asked for twice")
        if entry.items and HOLDER not in (field.slot for field in fields):
            raise mistake(self._paths, [*keys, "ask"], f"an order is found again by its {HOLDER}: ask for it")
        said = " | ".join([known.said.replace("NOUN", _plain(noun)), *map(_plain, entry.also)])
        return Form(name, key, entry, noun, known.offer.replace("NOUN", noun), said, tuple(fields))

    def _field(self, entry: FieldEntry, keys: KeyPath) -> FormField:
        label = _plain(entry.name)
        slot = next((slot for slot, one in self._words.fields.items() if label in one.names), slug_of(label))
        known = self._words.fields.get(slot)
        if not slot:
            raise mistake(self._paths, keys, f"give {entry.name!r} a name in Latin letters")
        if slot in TYPED and entry.choices:
            raise mistake(self._paths, keys, f"{entry.name!r} is dictated, so it can have no choices")
        if len(entry.choices) == 1 or len(set(map(_plain, entry.choices))) < len(entry.choices):
            raise mistake(self._paths, keys, "list at least two choices, each of them once")
        if slot not in TYPED and slot in (*_DECLARED, *engine_slots()):
            slot += "_given"
        # A yes or a no is no value to the grammars, so it is taken down as it is said.
        choices = [] if set(map(_plain, entry.choices)) & set(self._words.yes_or_no) else entry.choices
        if self._choices.setdefault(slot, choices) != choices:
            raise mistake(self._paths, keys, f"another form has other choices for {entry.name!r}: rename one")
        question = entry.question or (known.question if known and not choices else None)
        question = question or (f"{entry.name}?" if entry.choices and not choices else None)
        told = known.told if known else None
        said = {choice: self._ways(choice, choices) for choice in choices}
        return FormField(slot, known.label if known else label, question, told, choices, said)

    def _ways(self, choice: str, choices: list[str]) -> str:
        """Other words count only where no other choice has a claim to them."""
        own, others = _plain(choice), {_plain(one) for one in choices if one != choice}
        known = (one for one in self._words.choices if own in one.names and others.isdisjoint(one.names))
        forms = (_plain(form) for form in self._variants.forms(own, self._language))
        ways = [own, *(form for form in forms if form not in others)]
        return " | ".join(dict.fromkeys([*ways, *(way for one in known for way in (*one.names, one.said))]))


def _plain(text: str) -> str:
    return " ".join(re.findall(r"(?:[^\W_]|')+", text.lower()))
