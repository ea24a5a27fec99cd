"""Splits text into words, and reads out what is typed but never said, such as digits and signs."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Self

from num2words import num2words
from pydantic import field_validator, model_validator

from callframe.domain.files import Spec
from callframe.errors import CallframeError
from callframe.nbest import UNKNOWN_WORD

BREAK = "|"  # stands between two typed numerals, so that "20 5" is not read as 25
_SET_OFF = re.compile(r"\w+ ?(?:[,;!]|\.(?! ?\d))")
MAX_NUMBER_DIGITS = 15  # a longer number is read digit by digit

BUILT_IN_READINGS = ("cardinal", "ordinal", "spelled")
PLACEHOLDER = re.compile(r"\{(\d{1,2})(?::(\w+))?\}")

_PUNCTUATION = dict.fromkeys(map(ord, "\u2018\u2019\u02bc`\u00b4\u2032"), "'") | {ord("\u2212"): "-"}
_MARK = "\u0300"
_WORD = re.compile(f"[a-z][a-z{_MARK}]*(?:'[a-z][a-z{_MARK}]*)*")
_PLAIN_WORD = re.compile(rf"(?<![^ ])[a-z]++(?: |$)|{re.escape(UNKNOWN_WORD)}")
_ONLY_PLAIN_WORDS = re.compile("[a-z ]*")
_DIGITS = re.compile(r"[0-9]+")
_STARTS_NUMERAL = re.compile(r"\W*\d")


class WrittenForm(Spec):
    """A regular expression, and how to say what it matches."""

    match: re.Pattern[str]
    say: str

    @field_validator("match")
    @classmethod
    def _reads_something(cls, pattern: re.Pattern[str]) -> re.Pattern[str]:
        if pattern.match(""):
            raise ValueError("the pattern must match at least one character")
        return pattern

    @model_validator(mode="after")
    def _groups_exist(self) -> Self:
        for group, _ in PLACEHOLDER.findall(self.say):
            if int(group) > self.match.groups:
                raise ValueError(f"the pattern has no group {group}")
        return self


class Writing(Spec):
    letters: dict[str, str] = {}  # letters that have no accent to drop, and their plain spellings
    unsaid_in_numbers: list[str] = []
    apart_from_numerals: list[str] = []  # words that get a BREAK after a numeral, as another numeral does
    apart_by_comma: list[str] = []  # first words that get a BREAK when punctuation sets them off
    readings: dict[str, list[WrittenForm]] = {}
    typed: list[WrittenForm] = []


def fold(text: str) -> str:
    """Lower case, single spaces, plain digits, apostrophes and hyphens, and no accents on Latin letters."""
    if text.isascii():
        return " ".join(text.lower().translate(_PUNCTUATION).split())
    apart = "".join(f" {char}" if unicodedata.category(char) == "No" else char for char in text)
    kept: list[str] = []
    for char in unicodedata.normalize(
        "NFKD", unicodedata.normalize("NFKD", apart.translate(_PUNCTUATION)).casefold()
    ):
        category = unicodedata.category(char)
        if category == "Nd":
            kept.append(str(unicodedata.decimal(char)))
        elif category == "Pd":
            kept.append("-")
        elif category != "Cf" and not (category[0] == "M" and kept and kept[-1].isascii()):
            kept.append(char)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).translate(_PUNCTUATION).split())


def without_breaks(words: Iterable[str]) -> tuple[str, ...]:
    return tuple([word for word in words if word != BREAK])


def plain_words(text: str) -> list[str]:
    """The words of folded text, and nothing else."""
    return [text[found.start() : found.end()] for found in _WORD.finditer(_shape(text))]


def _shape(text: str) -> str:
    """Any script as the letter `a` and one mark, since `re` has no class for letters with their marks."""
    if text.isascii():
        return text
    return "".join({"L": "a", "M": _MARK}.get(unicodedata.category(char)[0], char) for char in text)


class Tokeniser:
    def __init__(self, writing: Writing, language: str, fillers: frozenset[str]) -> None:
        self._writing = writing
        self._language = language
        self._fillers = fillers
        self._read = lru_cache(4096)(self._reading)  # a table's numerals come again and again

    def words(self, text: str) -> list[str]:
        text = fold(text)
        for letter, plain in self._writing.letters.items():
            text = text.replace(letter, plain)
        if _ONLY_PLAIN_WORDS.fullmatch(text):
            return text.split()
        words: list[str] = []
        after_numeral = False
        for typed, spoken in self._pieces(text):
            if after_numeral and (_STARTS_NUMERAL.match(typed) or typed in self._writing.apart_from_numerals):
                words.append(BREAK)
            if spoken and typed not in self._fillers:
                after_numeral = bool(_DIGITS.search(typed))
            if len(words) == 1 and words[0] in self._writing.apart_by_comma and _SET_OFF.match(text):
                words.append(BREAK)
            words += spoken
        return words

    def _pieces(self, text: str) -> Iterator[tuple[str, list[str]]]:
        """Each stretch of the text that is said, with its words."""
        shape = _shape(text)
        position = 0
        while position < len(text):
            if found := _PLAIN_WORD.match(text, position):
                yield found[0].rstrip(), [found[0].rstrip()]
            elif text[position] != " " and (typed := self._typed_form(text, position)):
                found, say = typed
                yield found[0], plain_words(self._fill(say, found))
            elif found := _WORD.match(shape, position):
                yield text[position : found.end()], [text[position : found.end()]]
            elif found := _DIGITS.match(text, position):
                yield found[0], plain_words(self._number(found[0], "cardinal"))
            position = found.end() if found else position + 1

    def _typed_form(self, text: str, position: int) -> tuple[re.Match[str], str] | None:
        for form in self._writing.typed:
            if (found := form.match.match(text, position)) and found[0]:
                return found, form.say
        return None

    def _fill(self, say: str, found: re.Match[str]) -> str:
        return PLACEHOLDER.sub(partial(self._read_group, found), say)

    def _read_group(self, found: re.Match[str], placeholder: re.Match[str]) -> str:
        text, reading = found[int(placeholder[1])], placeholder[2]
        if not text or not reading:
            return text or ""
        return self._read(text, reading)

    def _reading(self, text: str, reading: str) -> str:
        if reading == "spelled":
            return " ".join(self._number(char, "cardinal") if _DIGITS.match(char) else char for char in text)
        if reading in BUILT_IN_READINGS:
            return self._number(text, reading)
        for form in self._writing.readings[reading]:
            if whole := form.match.fullmatch(text):
                return self._fill(form.say, whole)
        return _DIGITS.sub(lambda digits: f" {self._number(digits[0], 'cardinal')} ", text)

    def _number(self, text: str, kind: str) -> str:
        digits = "".join(_DIGITS.findall(text))
        if not digits or len(digits) > MAX_NUMBER_DIGITS:
            return " ".join(self._number(digit, "cardinal") for digit in digits)
        words = _number_words(int(digits), self._language, kind)
        return " ".join(word for word in words if word not in self._writing.unsaid_in_numbers)


@lru_cache(maxsize=4096)
def _number_words(number: int, language: str, kind: str) -> list[str]:
    try:
        return plain_words(fold(num2words(number, lang=language, to=kind)))
    except NotImplementedError as error:
        raise CallframeError(f"num2words cannot read out numbers in the language {language!r}") from error
