"""The names that a database holds: the ways callers say them, and the way the voice does."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from callframe.db.query.database import Database, QueryError
from callframe.db.query.rules import SqlRules
from callframe.domain.files import Spec, mistake, read_spec
from callframe.domain.folder import Folder
from callframe.domain.name_variants import Variants
from callframe.domain.spans import Name
from callframe.domain.text.keypad import keys_of
from callframe.util.cache import cached_json, code_key, content_key

MAX_CODES_BY_DIGIT = 3000
_CODE = ("db/query/names.py", "domain/name_variants.py", "domain/dictionary.py")


class DigitWords(Spec):
    zero: str
    runs: dict[int, str]  # by how many times a digit comes


class NameClassSpec(Spec):
    """How one class of names is spoken in one language."""

    drop: list[str] = []  # regular expressions for what is written but never said, such as "Inc."
    optional: list[str] = []  # regular expressions for what callers may leave out
    keep_whole: list[str] = []  # what would be left after that, but means something else
    spelled: bool = False  # a code, said letter by letter
    digits: DigitWords | None = None  # a code of digits is also said one by one, with these words
    also: dict[str, list[str]] = {}  # more ways to say a value
    say: dict[str, str] = {}  # how the voice says a value
    separator: str | None = None  # each cell is a list of names
    varied: bool = False  # callers also use synonyms, inflections and related words
    countable: bool = False  # they are things, and have plurals
    parts: bool = False  # in place of the names, the words that they are made of


class NamesFile(Spec):
    variants: Variants = Variants()
    names: dict[str, NameClassSpec] = {}


class Names:
    def __init__(self, folder: Folder, rules: SqlRules, database: Database) -> None:
        spec = read_spec(folder.spoken_files("names.yaml"), NamesFile)
        self.heard: dict[str, list[Name]] = {}
        self.in_words: dict[str, list[str]] = {}  # as the voice says them, of the classes that are no codes
        self._said: dict[str, dict[Any, str]] = {}
        rules_key = content_key(code_key(*_CODE), folder.language, spec.variants.model_dump_json())
        for kind, sql in rules.names.items():
            try:
                rows = [list(row.values()) for row in database.rows(f"SELECT * FROM ({sql}) AS names")]
            except QueryError as error:
                problem = f"the database {database.name} does not fit this domain: {error}"
                raise mistake(folder.shared_files("sql.yaml"), ["names", kind], problem) from error
            naming = spec.names.get(kind, NameClassSpec())
            if naming.separator:
                items = (item for row in rows for item in str(row[0] or "").split(naming.separator))
                rows = [[item] for item in dict.fromkeys(items)]
            written = [
                Name(_without(naming.drop, str(spelling)), row[0])
                for row in rows
                for spelling in row[1:] or row
                if row[0] not in (None, "") and spelling not in (None, "")
            ]
            key = content_key(rules_key, naming.model_dump_json(), json.dumps(written))
            ways = cached_json(
                "name-variants", key, partial(_ways, written, naming, spec.variants, folder.language)
            )
            self.heard[kind] = [Name(*way) for way in ways]
            if naming.parts:
                continue
            self._said[kind] = {name.value: _for_voice(name, naming) for name in reversed(written)}
            if not naming.spelled:
                self.in_words[kind] = sorted(set(self._said[kind].values()))

    def say(self, kind: str, value: Any) -> str:
        """A name as the voice should say it. A value that is no name of this kind is left as it is."""
        return self._said.get(kind, {}).get(value, str(value))

    def for_keys(self, kind: str, keys: str) -> str:
        """The one name whose first letters are on these keys of a telephone, or else nothing."""
        fitting = [said for said in self._said.get(kind, {}).values() if keys_of(said).startswith(keys)]
        exact = [said for said in fitting if keys_of(said) == keys]
        return (exact or fitting)[0] if len(exact or fitting) == 1 else ""


def _ways(written: list[Name], naming: NameClassSpec, variants: Variants, language: str) -> list[Name]:
    """All that callers may say for these names, each with its value."""
    if naming.parts:
        parts = variants.parts(written, naming.varied, language)
        known = {name.spoken for name in parts}
        things = variants.numbered(variants.last_words(written)) if naming.countable else []
        things += variants.as_verbs(parts, language) if naming.countable else []
        return [*parts, *(name for name in dict.fromkeys(things) if name.spoken not in known)]
    others = variants.of_names(written, language) if naming.varied else []
    others += variants.read_out(written)
    others += variants.numbered(written) if naming.countable else []
    return list(dict.fromkeys([*_spellings(written, naming), *others]))


def _spellings(written: list[Name], naming: NameClassSpec) -> Iterator[Name]:
    whole = [Name(_spelled(name.spoken), name.value) for name in written] if naming.spelled else written
    short = {Name(shorter, name.value) for name in written for shorter in _shortened(name.spoken, naming)}
    owners = Counter(name.spoken for name in short)
    known = {str(name.value).casefold(): name.value for name in written}
    for value, spellings in naming.also.items():
        if value.casefold() in known:
            yield from (Name(spelling, known[value.casefold()]) for spelling in spellings)
    yield from sorted((name for name in short if owners[name.spoken] == 1), key=repr)
    yield from whole
    for name in written if naming.digits and len(written) <= MAX_CODES_BY_DIGIT else ():
        if naming.digits and re.fullmatch("[0-9]{3,8}", name.spoken):
            yield from (Name(form, name.value) for form in _by_digit(name.spoken, naming.digits))
    if naming.spelled:
        yield from (name for name in written if len(name.spoken) > 1)


def _by_digit(code: str, words: DigitWords) -> list[str]:
    """ "6 oh 6 14", and "1 triple 0 5"."""
    runs = ["".join(run) for _, run in groupby(code)]
    forms = [
        " ".join(code),
        " ".join(
            f"{words.runs[len(run)]} {run[0]}" if len(run) in words.runs else " ".join(run) for run in runs
        ),
    ]
    forms += [f"{' '.join(code[:-2])} {code[-2:]}"] * (code[-2] != "0" and len(code) > 3)
    return list(dict.fromkeys([*forms, *(re.sub(r"\b0\b", words.zero, form) for form in forms)]))


def _shortened(spoken: str, naming: NameClassSpec) -> Iterator[str]:
    shorter = spoken
    for pattern in naming.optional:
        shorter = _without([pattern], shorter)
        if shorter and shorter != spoken and shorter.casefold() not in naming.keep_whole:
            yield shorter


def _without(patterns: list[str], spoken: str) -> str:
    for pattern in patterns:
        spoken = re.sub(pattern, " ", spoken, flags=re.IGNORECASE)
    return " ".join(spoken.split())


def _spelled(code: str) -> str:
    return " ".join(re.findall(r"\d+|[^\W\d_]", code))


def _for_voice(name: Name, naming: NameClassSpec) -> str:
    if str(name.value) in naming.say:
        return naming.say[str(name.value)]
    if naming.spelled:
        return _spelled(name.spoken)
    if not name.spoken.isupper():
        return name.spoken
    # A voice spells out words in capitals, which suits only those that hold a digit.
    return " ".join(word if re.search(r"\d", word) else word.title() for word in name.spoken.split())
