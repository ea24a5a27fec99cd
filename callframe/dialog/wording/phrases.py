"""`wording.yaml`: how acts and rows are put into words."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import date

from callframe.db.query.names import Names
from callframe.dialog.context.state import Context
from callframe.dialog.wording.spoken_forms import SpokenRule, spoken_form
from callframe.dialog.wording.templates import Macro, Macros
from callframe.domain.files import Spec, read_spec
from callframe.domain.folder import Folder
from callframe.errors import CallframeError
from callframe.slu.semantics.frames import SlotValue
from callframe.turn import Row

MAX_PROMPT_CHARACTERS = 2_000
_NOTICES = ("greet", "recording_notice")  # `greet` says the operator's notice, then `greeting`
_SPACE_BEFORE_PUNCTUATION = re.compile(r"\s+(?=[,.?!:;](?:\s|$))")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.?!] ))\w")
_INNER_STOP = "\N{ONE DOT LEADER}"  # stands for a full stop that ends no sentence, as in "Elm St. and"
# Unicode's marks for an annotation hold the spoken form and the written one side by side.
_EITHER = re.compile("\ufff9([^\ufff9-\ufffb]*)\ufffa([^\ufff9-\ufffb]*)\ufffb")


class WordingFile(Spec):
    title: str
    notice: str = ""  # shown with the domain's own data
    suggestions: list[str] = []
    words: dict[str, dict[int | str, str]] = {}
    words_by_table: dict[str, dict[str, dict[int | str, str]]] = {}  # more, while that table is in hand
    phrases: dict[str, str]
    tables: dict[str, dict[str, str]] = {}
    # For a look-up with no table: the columns that it does not show, and the signs of those that hold money.
    unshown: list[str] = []
    signs: dict[str, str] = {}
    spoken: dict[str, list[SpokenRule]] = {}  # by style


@dataclass(frozen=True)
class About:
    title: str
    notice: str
    suggestions: list[str]


@dataclass(frozen=True)
class ReplyText:
    spoken: str
    written: str


class Wording:
    def __init__(self, folder: Folder, names: Names) -> None:
        paths = folder.spoken_files("wording.yaml")
        self.spec, self.names = read_spec(paths, WordingFile), names
        macros = [
            Macro(signature, body, ["phrases", signature]) for signature, body in self.spec.phrases.items()
        ]
        macros += [
            Macro(f"cell_{lookup}_{number}(row)", body, ["tables", lookup, heading])
            for lookup, columns in self.spec.tables.items()
            for number, (heading, body) in enumerate(columns.items())
        ]
        words = self.spec.words
        self._words: dict[str | None, object] = {
            table: words | {key: words.get(key, {}) | said for key, said in own.items()}
            for table, own in self.spec.words_by_table.items()
        }
        shared = {
            "name": names.say,
            "name_for_keys": names.for_keys,
            "words": self.spec.words,
            "to_date": date.fromisoformat,
            "either": lambda spoken, _: spoken,
            "spoken": self._spoken,
            "unbroken": lambda text: text.replace(".", _INNER_STOP),
            "money": _money,
        }
        self.phrases = Macros(paths, macros, shared)

    def _spoken(self, text: str, *styles: str) -> str:
        return spoken_form(text, (rule for style in styles for rule in self.spec.spoken.get(style, ())))

    def _shown(self, column: str, cell: object) -> str:
        if column in self.spec.signs and isinstance(cell, int | float):
            return _money(cell, self.spec.signs[column], with_cents=True)
        return "" if cell is None else str(cell)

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
        return self.for_turn(call)(phrase, ()).spoken

    def for_turn(
        self, call: object, table: str | None = None
    ) -> Callable[[str, Sequence[Sequence[SlotValue]]], ReplyText]:
        """A function that words a phrase, and opens with any of the changed values that it leaves out."""
        use = self.phrases.bind(call=call, either=_both_forms, words=self._words.get(table, self.spec.words))

        def reply(phrase: str, changed: Sequence[Sequence[SlotValue]]) -> ReplyText:
            text = use(phrase)
            if changed and text:
                text = f"{use('changes', changed, text)} {text}"
            return ReplyText(_tidied(_EITHER.sub(r"\1", text)), _tidied(_EITHER.sub(r"\2", text)))

        return reply

    def key_for_typed(self, character: str) -> str:
        """The key that it stands for when it is typed alone at a yes-or-no question, if any."""
        return self.spec.words["typed_key"].get(character.casefold(), "")

    def words_for_rows(self, choices: Sequence[Row | None]) -> list[str]:
        """What a caller could say to choose each row of a table."""
        word = self.spec.words["pick"]["row"] if choices else ""
        return [f"{word} {number}" if row else "" for number, row in enumerate(choices, start=1)]

    def words_for_keys(self, keys: str, context: Context, today: date) -> str:
        return self.phrases.without_variables("keyed", keys, context, today)

    def table(self, lookup: str, shown: Sequence[Row]) -> list[dict[str, str]]:
        """Rows for the eye. A look-up with no table of its own shows its columns as they are."""
        if lookup not in self.spec.tables:
            names = [name for name in shown[0] if name not in self.spec.unshown] if shown else []
            return [{name: self._shown(name, row[name]) for name in names} for row in shown]
        use, headings = self.phrases.without_variables, list(enumerate(self.spec.tables[lookup]))
        cells = [
            {heading: use(f"cell_{lookup}_{number}", row) for number, heading in headings} for row in shown
        ]
        filled = [heading for _, heading in headings if any(row[heading] for row in cells)]
        return [{heading: row[heading] for heading in filled} for row in cells]

    def fixed_phrases(self) -> list[str]:
        plain = (" ".join(body.split()) for body in self.spec.phrases.values() if "{" not in body)
        return [text for text in plain if text.endswith((".", "?", "!"))]


def _both_forms(spoken: str, written: str) -> str:
    """Of forms within forms, each side keeps its own."""
    if spoken == written:
        return spoken
    spoken, written = _EITHER.sub(r"\1", spoken), _EITHER.sub(r"\2", written)
    return f"\ufff9{spoken}\ufffa{written}\ufffb"


def _tidied(text: str) -> str:
    text = _SPACE_BEFORE_PUNCTUATION.sub("", " ".join(text.split()))
    text = _SENTENCE_START.sub(lambda start: start[0].upper(), text)
    return text.replace(f"{_INNER_STOP}.", ".").replace(_INNER_STOP, ".")


def _money(amount: float, sign: str, with_cents: bool = False) -> str:
    return f"{'-' * (amount < 0)}{sign}{abs(amount):,.{2 * (with_cents or amount % 1 != 0)}f}"
