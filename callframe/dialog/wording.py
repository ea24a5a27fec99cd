"""`wording.yaml`: how acts and rows are put into words."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date

from callframe.db.names import Names
from callframe.dialog.context import Context
from callframe.dialog.templates import Macro, Macros
from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import Folder
from callframe.errors import CallframeError
from callframe.turn import Row

MAX_TABLE_ROWS = 30
MAX_PROMPT_CHARACTERS = 2_000
_NOTICES = ("greet", "recording_notice")  # `greet` says the operator's notice, then `greeting`
_SPACE_BEFORE_PUNCTUATION = re.compile(r"\s+(?=[,.?!:;](?:\s|$))")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.?!] ))\w")


class WordingFile(Spec):
    title: str
    notice: str = ""  # shown with the domain's own data
    suggestions: list[str] = []
    words: dict[str, dict[int | str, str]] = {}
    phrases: dict[str, str]
    tables: dict[str, dict[str, str]] = {}


@dataclass(frozen=True)
class About:
    title: str
    notice: str
    suggestions: list[str]


class Wording:
    def __init__(self, folder: Folder, names: Names) -> None:
        paths = folder.spoken_files("wording.yaml")
        self.spec = read_spec(paths, WordingFile)
        macros = [
            Macro(signature, body, ["phrases", signature]) for signature, body in self.spec.phrases.items()
        ]
        macros += [
            Macro(f"cell_{lookup}_{number}(row)", body, ["tables", lookup, heading])
            for lookup, columns in self.spec.tables.items()
            for number, (heading, body) in enumerate(columns.items())
        ]
        shared = {
            "name": names.say,
            "name_for_keys": names.for_keys,
            "words": self.spec.words,
            "to_date": date.fromisoformat,
        }
        self.phrases = Macros(paths, macros, shared)

    def signatures(self) -> dict[str, str]:
        """Of the phrases that may be reworded, by name."""
        named = {signature.partition("(")[0].strip(): signature for signature in self.spec.phrases}
        return {name: signature for name, signature in named.items() if name not in _NOTICES}

    def reworded(self, prompts: Mapping[str, str]) -> "Wording":
        signatures = self.signatures()
        for name, body in prompts.items():
            if name in _NOTICES:
                raise CallframeError(f"{name} cannot be reworded, since callers must hear its notice")
            if name not in signatures:
                raise CallframeError(f"there is no prompt named {name!r}")
            if len(body) > MAX_PROMPT_CHARACTERS:
                raise CallframeError(f"the prompt {name} is over {MAX_PROMPT_CHARACTERS:,} characters")
        other = copy(self)
        phrases = self.spec.phrases | {signatures[name]: body for name, body in prompts.items()}
        other.spec = self.spec.model_copy(update={"phrases": phrases})
        other.phrases = self.phrases.replaced(prompts, ["call"])
        return other

    def say(self, phrase: str, call: object) -> str:
        text = _SPACE_BEFORE_PUNCTUATION.sub("", self.phrases.bind(call=call)(phrase))
        return _SENTENCE_START.sub(lambda start: start[0].upper(), text)

    def words_for_keys(self, keys: str, context: Context, today: date) -> str:
        return self.phrases.bind()("keyed", keys, context, today)

    def table(self, lookup: str, rows: Sequence[Row]) -> list[dict[str, str]]:
        """The first rows for the eye. A look-up with no table of its own shows its columns as they are."""
        shown = rows[:MAX_TABLE_ROWS]
        if lookup not in self.spec.tables:
            return [
                {column: "" if value is None else str(value) for column, value in row.items()}
                for row in shown
            ]
        use = self.phrases.bind()
        headings = list(enumerate(self.spec.tables[lookup]))
        cells = [
            {heading: use(f"cell_{lookup}_{number}", row) for number, heading in headings} for row in shown
        ]
        filled = [heading for _, heading in headings if any(row[heading] for row in cells)]
        return [{heading: row[heading] for heading in filled} for row in cells]

    def fixed_phrases(self) -> list[str]:
        plain = (" ".join(body.split()) for body in self.spec.phrases.values() if "{" not in body)
        return [text for text in plain if text.endswith((".", "?", "!"))]
