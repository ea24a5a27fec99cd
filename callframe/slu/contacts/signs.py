"""The digits, letters and marks that words stand for, in each way that they can be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest

from callframe.slu.contacts.vocabulary import EMAIL, PHONE, POSTCODE, ContactVocabulary, Phrases
from callframe.slu.dictation.hints import Hints
from callframe.slu.dictation.letters import Speller
from callframe.slu.dictation.numerals import Numerals
from callframe.slu.dictation.text import WrittenText
from callframe.slu.dictation.vocabulary import DictationVocabulary
from callframe.slu.dictation.writing import similarity
from callframe.slu.semantics.slots import ContactType

BEAM = 12
MAX_WORDS = 160  # a long address, with a word for each letter
UNLIKELY, GUESS = 0.3, 1.0  # costs. A guess can be inside a run, and never makes one go on
MAX_COST = 3.5
RESPELLS = 0.6  # how like a word the letters after it must be, to be its spelling
MIN_SPELLED = 3
MAX_JOINED_LETTERS = 3  # of a postcode, written as a word
_TYPED_ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+")
_MARK_BEFORE = re.compile(r"[@_+]|(?<!\.)\.$")


@dataclass(frozen=True)
class _Step:
    end: int
    signs: str
    cost: float = 0


@dataclass(frozen=True)
class SignWords:
    """What a language says signs with."""

    contacts: ContactVocabulary
    dictation: DictationVocabulary
    speller: Speller
    hints: Hints
    numerals: Numerals


class SignReader:
    """For one kind of value, in one turn."""

    def __init__(self, text: WrittenText, kind: ContactType, phrases: Phrases, words: SignWords) -> None:
        self.text, self.kind, self.phrases, self.words = text, kind, phrases, words
        self._steps: dict[int, list[_Step]] = {}

    def runs(self, start: int) -> dict[int, list[str]]:
        """For each place where signs that begin here can end, its readings, likeliest first."""
        reached: dict[int, dict[str, float]] = {start: {"": 0.0}}
        found: dict[int, list[str]] = {}
        for place in range(start, min(len(self.text), start + MAX_WORDS) + 1):
            paths = nsmallest(BEAM, reached.pop(place, {}).items(), key=lambda path: path[1])
            if readings := [signs for signs, _ in paths if signs]:
                found[place] = readings
            for step in self._from(place) if paths else ():
                there = reached.setdefault(step.end, {})
                for signs, cost in paths:
                    if cost + step.cost < there.get(signs + step.signs, MAX_COST):
                        there[signs + step.signs] = cost + step.cost
            if not reached:
                break
        return found

    def between(self, start: int, end: int) -> list[str]:
        return self.runs(start).get(end, [])

    def is_sign(self, place: int) -> bool:
        """Whether a sign begins here, with no guessing."""
        return any(step.signs and step.cost < GUESS for step in self._from(place))

    def ends_in_sign(self, start: int, end: int) -> bool:
        steps = (step for place in range(max(start, end - 5), end) for step in self._from(place))
        return any(step.end == end and step.signs and step.cost < GUESS for step in steps)

    def is_typed_address(self, place: int) -> bool:
        return self.kind == EMAIL and self._typed_address(place) is not None

    def _from(self, place: int) -> list[_Step]:
        if place not in self._steps:
            self._steps[place] = self._find_steps(place) if place < len(self.text) else []
        return self._steps[place]

    def _find_steps(self, place: int) -> list[_Step]:
        text = self.text
        if self.kind == EMAIL and (typed := self._typed_address(place)):
            return [typed]
        mark = _MARK_BEFORE.search(text.before(place))
        lead = mark[0] if mark and (self.kind == EMAIL or (self.kind, mark[0]) == (PHONE, "+")) else ""
        steps = list(self._digits(place))
        if end := text.after(self.phrases.signs, place):
            steps = [_Step(end, self.words.contacts.kinds[self.kind].signs[" ".join(text.keys[place:end])])]
        elif end := text.after(self.phrases.unsaid, place):
            steps.append(_Step(end, ""))
        elif self.kind != PHONE:
            steps += self._letters(place)
            steps += self._whole_words(place, bool(steps)) if self.kind == EMAIL else ()
        if text.words[place].is_hesitation or (text.keys[place] == "-" and self.kind != EMAIL):
            steps.append(_Step(place + 1, ""))
        elif text.keys[place] == "-":
            steps.append(_Step(place + 1, "-", UNLIKELY))
        return [_Step(step.end, lead + step.signs, step.cost) for step in steps]

    def _typed_address(self, place: int) -> _Step | None:
        words = self.text.words
        found = _TYPED_ADDRESS.match(self.text.written, words[place].start)
        end = found and next((at for at in range(place, len(words)) if words[at].start >= found.end()), None)
        return found and _Step(end or len(words), f"{found[0].lower()} ")

    def _digits(self, place: int, repeats: bool = True) -> Iterator[_Step]:
        key, words = self.text.keys[place], self.words.contacts
        if re.search("[0-9]", key):
            signs = key if self.kind == EMAIL else key.replace("-", "")
            if self.kind != PHONE or re.fullmatch("[0-9x]+", signs):
                yield _Step(place + 1, signs)
            return
        pauses = (at for at in range(place + 1, len(self.text)) if self.text.words[at].after_pause)
        numerals = self.words.numerals.at(self.text.keys[: next(pauses, None)], place)  # "fifty, one"
        for rank, (end, digits) in enumerate(numerals):
            yield _Step(end, digits, UNLIKELY * bool(rank))
        if key in words.digits:
            yield _Step(place + 1, str(words.digits[key]), UNLIKELY * (self.kind == EMAIL))
        elif key in words.digit_alikes and self.kind != EMAIL:
            yield _Step(place + 1, str(words.digit_alikes[key]), GUESS if len(key) > 1 else UNLIKELY)
        times = self.words.dictation.repeats.get(key) if repeats and place + 1 < len(self.text) else None
        for step in self._digits(place + 1, repeats=False) if times and not numerals else ():
            yield _Step(step.end, step.signs[0] * int(times or 1) + step.signs[1:], step.cost)

    def _letters(self, place: int) -> Iterator[_Step]:
        text, speller = self.text, self.words.speller
        word = text.words[place]
        is_number = bool(self.words.numerals.at(text.keys, place))  # "two A" is seldom A A
        if letter := speller.letter(text, place):
            is_word = self.kind == EMAIL and letter[0] == place + 1 and not word.is_letter
            is_word = is_word and not self._among_letters(place)  # "mike at ..."
            yield _Step(
                letter[0], letter[1].lower(), GUESS if is_number or is_word else -0.01 * len(word.key)
            )
            if letter[0] > place + 1 and word.is_letter:  # "B for two" may be B 4 2
                yield _Step(place + 1, word.key, GUESS)
        elif alike := self.words.dictation.sound_alikes.get(word.key):
            is_spelling = self._among_letters(place, 1) or self.kind == POSTCODE
            yield _Step(place + 1, alike, UNLIKELY / 2 if is_spelling else GUESS)
        is_short = 1 < len(word.key) <= MAX_JOINED_LETTERS and word.key.isalpha()
        if self.kind == POSTCODE and is_short and not is_number:
            is_code = word.text.isupper() or word.key not in self.words.dictation.never
            yield _Step(place + 1, word.key, 2 * UNLIKELY if is_code and not self._is_talk(place) else GUESS)

    def _is_talk(self, place: int) -> bool:
        words = self.words.dictation
        return not self.text.words[place].text.isupper() and (
            self.text.skip(place, *words.lead_ins, *words.links, words.closings) > place
        )

    def _among_letters(self, place: int, least: int = MIN_SPELLED - 1) -> bool:
        def letters(step: int) -> int:
            places = range(place + step, place + step * (least + 1), step)
            spelled = [0 <= at < len(self.text) and self.words.speller.letter(self.text, at) for at in places]
            return [*map(bool, spelled), False].index(False)

        return letters(-1) + letters(1) >= least

    def _whole_words(self, place: int, is_more: bool) -> Iterator[_Step]:
        """`is_more` says that the word is a digit or a letter too."""
        text, words = self.text, self.words.dictation
        word = text.words[place]
        if not word.is_alphabetic or word.is_hesitation:
            return
        is_joined = bool(_MARK_BEFORE.search(text.before(place)) or text.before(place + 1) in ("@", ".", "_"))
        opens_host = place > 0 and self.words.contacts.kinds[EMAIL].signs.get(text.keys[place - 1]) == "@"
        if word.key in words.never and not (is_joined or opens_host):
            return
        if not word.is_letter:
            yield _Step(place + 1, f"{word.key} ", -UNLIKELY if is_joined else 2 * UNLIKELY * is_more)
            hint = self.words.hints.read(text, place + 1)  # "Sarah with an H"
            if hint and (changed := self.words.hints.applied(word.key, hint[1])):
                yield _Step(hint[0], f"{changed.lower()} ", -UNLIKELY)
        elif place + 1 == len(text) or text.words[place + 1].is_letter:  # an initial is spelled with its name
            return
        for end in range(place + 1 + word.is_letter, min(place + 3, len(text))):  # "Smith, that's S M Y T H"
            run = self.words.speller.read(text, text.skip(end, words.connectives), MIN_SPELLED, marks=False)
            if run and (alike := similarity("".join(text.keys[place:end]), run[1])) >= RESPELLS:
                yield _Step(run[0], f"{run[1].lower()} ", -alike)
