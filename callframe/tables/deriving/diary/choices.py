"""The columns that callers can choose a slot by, and the words for them and their values."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from callframe.domain.line_file import TableEntry
from callframe.tables.deriving.diary.roles import SheetWords, is_all
from callframe.tables.deriving.diary.slots import Slots
from callframe.tables.deriving.facets import slug_of
from callframe.tables.deriving.vocabulary import header_words, read_vocabulary

_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")


@dataclass(frozen=True)
class Choice:
    slot: str
    label: str
    kind: str  # who, where or what
    before: str  # the word that leads up to a value
    words: list[str]  # for the column itself
    plurals: list[str]
    offered: list[str]  # the values of the slots that are not taken
    also: dict[str, list[str]]  # for each value
    say: dict[str, str]
    is_numbered: bool  # its values are said after its label, as in "room 2"
    has_parts: bool  # callers may give only some words of a value


def choices_of(
    slots: Slots, entry: TableEntry | None, words: SheetWords, used: set[str], language: str
) -> Iterator[Choice]:
    """`used` is the names that no slot may have."""
    columns = entry.columns if entry else {}
    also = {" ".join(header_words(header)): one.also for header, one in columns.items()}
    for place, (header, kind) in enumerate(slots.choices.items()):
        whole = header_words(header)
        label = " ".join(whole[:-1] if whole[1:] and whole[-1] in words.idle_endings else whole)
        slot = slug_of(label) or kind
        while slot in used:
            slot += "_wanted"
        used.add(slot)
        values = sorted({str(row["choices"][place]) for row in slots.rows if row["choices"][place]})
        said = (" ".join(re.findall(r"\w+", one)) for one in (label, *also.get(" ".join(whole), ())))
        own = list(dict.fromkeys(filter(None, (*said, *_shared_words(values, kind))))) or [kind]
        own += [word for group in words.alike if label in group for word in group if word not in own]
        is_numbered = bool(values) and all(len(value) < 3 or value.isdecimal() for value in values)
        leads = (word for word, headers in words.before.items() if is_all(headers, label))
        spelled = {} if kind == "who" else _spelled(values)
        yield Choice(
            slot,
            label,
            kind,
            next(leads, words.before_role[kind]),
            own,
            [read_vocabulary(language).variants.plural(one) for one in own],
            sorted(
                {
                    str(row["choices"][place])
                    for row in slots.rows
                    if row["choices"][place] and row["capacity"]
                }
            ),
            _short_names(values, words.titles) if kind == "who" else spelled,
            {value: value for value in spelled},
            is_numbered,
            kind != "who" and not is_numbered and any(len(re.findall(r"\w+", one)) > 1 for one in values),
        )


def _shared_words(values: Collection[str], kind: str) -> list[str]:
    """One that every value has, as "Bay 1" and "Bay 2" do, is a word for the column."""
    each = [set(re.findall(r"[^\W\d_]{3,}", value.lower())) for value in values]
    return sorted(set.intersection(*each)) if each[1:] and kind != "who" else []


def _spelled(values: Collection[str]) -> dict[str, list[str]]:
    """A few capitals are initials, as in "MOT", unless the whole column is in capitals."""
    if all(value.isupper() for value in values):
        return {}
    spelled = {value: _INITIALS.sub(lambda found: " ".join(found[0]), value) for value in values}
    return {value: [form] for value, form in spelled.items() if form != value}


def _short_names(names: Collection[str], titles: Collection[str]) -> dict[str, list[str]]:
    """A person's name without its title, and each word of it that nobody else has."""
    parts = {
        name: [word for word in re.findall(r"\w[\w'’-]+", name) if word.lower() not in titles]
        for name in names
    }
    forms = {name: dict.fromkeys([" ".join(own), *own]) for name, own in parts.items() if own}
    owners = Counter(form.lower() for own in forms.values() for form in own)
    return {name: [form for form in own if owners[form.lower()] == 1] for name, own in forms.items()}
