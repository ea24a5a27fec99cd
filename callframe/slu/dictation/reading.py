"""Reads a name from a given word on: its words, its letters, hints at them, and second thoughts."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import IntEnum

from callframe.domain.dictionary import known_names
from callframe.slu.dictation.hints import Hint, Hints
from callframe.slu.dictation.letters import LETTER, Speller, repaired
from callframe.slu.dictation.text import WrittenText
from callframe.slu.dictation.vocabulary import DictationVocabulary
from callframe.slu.dictation.writing import (
    ALIKE,
    SAME,
    as_spelled,
    cased,
    closest_part,
    is_fragment,
    put_together,
    with_spelling,
)
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.mentions import AND
from callframe.slu.semantics.patterns import FILLER

ANSWER = "answer"
MAX_WORDS = 6
MAX_CHARACTERS = 60


class Evidence(IntEnum):
    """How strongly the context says that a word with another meaning is a name."""

    NONE = 0
    ASKED = 1
    INTRODUCED = 2  # asked for, and after such words as "it's"
    MARKED = 3


@dataclass(frozen=True)
class DictatedName:
    end: int
    name: str | None  # None if it was spelled, but too unclearly to write down
    said: bool  # in words
    spelled: bool  # with letters, or with a hint
    plain: bool  # none of its words has another meaning


@dataclass(frozen=True)
class NameReader:
    text: WrittenText
    words: DictationVocabulary
    speller: Speller
    hints: Hints
    concepts: Collection[str]  # of words that are nothing but names
    signals: Callable[[str], set[str]]  # the answers and commands that words give when said alone
    held: str | None  # the name that a hint by itself is about
    asked: bool
    yes_or_no: bool

    def read(self, start: int, evidence: Evidence) -> DictatedName | None:
        text, words = self.text, self.words
        while self.is_title(start):
            start, evidence = start + 1, Evidence.MARKED if evidence else evidence
        end, name, letters = start, None, ""
        said = spelled = unclear = False
        plain, before, after = True, "", ""  # the parts that are done with, on each side of `name`
        while (place := self._next(end) if end > start else start) < len(text):
            passed = text.steps(end, *words.links)[:-1]
            anew = end > start and any(text.after(words.restarts, at) for at in passed)
            mends = end > start and any(text.after(words.repairs, at) for at in passed)
            joins = end > start and any(text.after(words.joins, at) for at in passed)
            leads = end > start and any(text.after(words.first_joins, at) for at in passed)
            goes_on = spelled and name and not (anew or mends) and self._is_next_part(place, name)
            if name and (joins or leads or goes_on) and not (before or after):
                before, after = ("", name) if leads else (name, "")
                name, letters = None, ""
            hint = self._hint(place)
            run = self._spelling(place, 1 if letters and mends else 2)
            if hint and letters and (repair := text.after(words.repairs, place)):
                # In "C L A R K, no, E" the letter is either left out or put for the last one.
                run, mends, hint = self._spelling(repair), True, None
                if not run:
                    return DictatedName(len(text), None, said, True, plain)
            if hint and not name and (before or after):
                name, before, after = before or after, "", ""
            if hint and (name or self.held) and hint[0] >= (run[0] if run else 0):
                changed = self.hints.applied(name or str(self.held), hint[1])
                unclear |= changed is None or (not name and changed == self.held and hint[1].add != "")
                end, name, spelled = hint[0], changed or name or self.held, True
            elif run:
                base = None if anew or joins or letters else name
                new = repaired(letters, run[1]) if letters and not (anew or joins) else run[1]
                unclear = new is None
                letters = new or run[1]
                written = as_spelled(letters, words)
                end, name, spelled = run[0], self._completed(base, written), True
                earlier = base or (None if self.asked or before or after else self.held)
                unclear |= bool(earlier) and name != base and is_fragment(str(earlier), written)
            elif taken := self._name_at(place, Evidence.MARKED if joins or leads else evidence):
                written = cased(taken[1], words)
                if name and joins:
                    written = f"{name} {written}"
                elif name and not (mends or anew):
                    if closest_part(written, name)[1] < ALIKE:
                        break
                    is_fuller = written.endswith(f" {name}") or written.startswith(f"{name} ")
                    written = with_spelling(written, name) if letters else written if is_fuller else name
                end, name, said = taken[0], written, True
                spelled |= any(self.speller.mark(text, at) for at in range(place, end))
                plain = all(self.is_name(at) or text.keys[at] in words.particles for at in range(place, end))
                letters, unclear = ("", False) if mends or anew else (letters, unclear)
            elif name and (denied := text.after(words.denials, place)) and self._is_like(denied, name):
                end = denied + 1  # "Smyth, not Smith"
            else:
                break
        if not (name := put_together(before, name or "", after)):
            return None
        return DictatedName(
            end, None if unclear or len(name) > MAX_CHARACTERS else name, said, spelled, plain
        )

    def _is_next_part(self, place: int, name: str) -> bool:
        """As in "Jon, J O N, Smith": a word after the letters, which is not what they spell."""
        word = self.text.words[place]
        if " " in name or self._hint(place) or self._spelling(place) or not self.is_name(place):
            return False
        is_known = word.text[0].isupper() or word.key in known_names()[1]
        is_meant = is_known or self._spelling(self._next(place + 1))
        return bool(is_meant) and closest_part(self.text.between(place, len(self.text)), name)[1] < SAME

    def _next(self, place: int) -> int:
        """After the words that lead from one part to the next, unless they begin that part."""
        steps = self.text.steps(place, *self.words.links)
        return next((at for at in steps if self._hint(at)), steps[-1])

    def _completed(self, said: str | None, spelled: str) -> str:
        if said and said.lower() in self.words.prefixes:  # "Mc K A Y"
            return said + spelled
        if said and set(said.lower().split()) <= self.words.particles and not spelled.startswith(said[:2]):
            return f"{said} {spelled}"
        return with_spelling(said, spelled) if said else spelled

    def _spelling(self, place: int, least: int = 2) -> tuple[int, str] | None:
        """ "Two p m" spells nothing, and two letters that a name follows are its initials."""
        run, phrase = self.speller.read(self.text, place, least), self.text.phrase(place)
        is_value = phrase and self._in_phrase(place) and LETTER not in phrase.meanings
        if run and phrase and is_value and self.text.places(phrase).stop >= run[0]:
            return None
        if run and len(run[1]) == 2 == run[0] - place and self.is_name(run[0]):
            word = self.text.words[run[0]]
            return run if word.key.startswith(run[1]) or self._ends_name(run[0]) else None
        return run

    def _name_at(self, start: int, evidence: Evidence) -> tuple[int, str] | None:
        """The most words from here that can be a name."""
        text = self.text
        places, marks = [start], [""]
        while len(places) < MAX_WORDS and (place := places[-1] + 1) < len(text):
            mark = self.speller.mark(text, place)
            if mark and mark[0] < len(text) and text.words[mark[0]].is_alphabetic:
                run = self._spelling(mark[0])
                if run and text.keys[place] == "-":  # "Smith - S M I T H"
                    break
                if run and len(places) == 1 and self._can_be_name(places, marks, evidence, whole=True):
                    return run[0], text.words[start].text + mark[1] + as_spelled(run[1], self.words)
                place, joint = mark
            elif self._ends_name(place) or self._drops_capital(places, place):
                break
            else:
                joint = " "
            places.append(place)
            marks.append(joint)
        for count in range(len(places), 0, -1):
            if self._can_be_name(places[:count], marks[:count], evidence, count == len(places)):
                parts = zip(marks, places[:count], strict=False)
                return places[count - 1] + 1, "".join(mark + text.words[at].text for mark, at in parts)
        return None

    def _drops_capital(self, places: list[int], place: int) -> bool:
        """As in a typed "Ann Lee things have changed"."""
        word, has_more = self.text.words[place], place + 1 < len(self.text)
        is_whole = len(places) > 1 and all(self.text.words[at].text[0].isupper() for at in places)
        is_other = word.key == "i" or (word.text.islower() and word.key not in self.words.particles)
        return is_whole and has_more and is_other

    def _ends_name(self, place: int) -> bool:
        text, words = self.text, self.words
        word, before = text.words[place], text.keys[place - 1]
        if word.key in words.suffixes:
            return False
        abbreviated = len(before) == 1 or before in words.abbreviations
        if (word.after_pause and not abbreviated) or not word.is_alphabetic or word.key in words.never:
            return True
        if word.key in words.last_names and place + 1 == len(text) and not self.yes_or_no:
            return False
        others = (*words.links, words.closings, words.not_letters, words.own_name_after)
        return bool(text.skip(place, *others) > place or self._hint(place) or self._spelling(place))

    def _can_be_name(self, places: list[int], marks: list[str], evidence: Evidence, whole: bool) -> bool:
        """`whole` says that no more words run on from these."""
        text, words = self.text, self.words
        while len(places) > 1 and text.keys[places[-1]] in words.suffixes:
            places = places[:-1]
        *firsts, last = places
        key = text.keys[last]
        if not all(text.words[at].is_alphabetic and text.keys[at] not in words.never for at in places):
            return False
        if text.words[last].is_letter or key in (words.titles | words.suffixes) - words.last_names:
            return False
        if not firsts:
            return self.is_name(last) or (bool(evidence) and self._stands_as_name(last, evidence, whole))
        if set(marks[1 : len(places)]) <= {"-", "'"}:
            return bool(evidence) or any(map(self.is_name, places))
        capitalised = all(text.words[at].text.istitle() for at in places)
        has_particle = self.asked and text.keys[places[0]] in words.particles
        if evidence == Evidence.MARKED and whole and (capitalised or has_particle):
            return capitalised or not (
                self.signals(text.between(places[0], last + 1)) or key in words.unlikely
            )
        if any(map(self._in_phrase, places)) or not all(
            self._can_lead(at, last, capitalised) for at in firsts
        ):
            return False
        is_free = key in words.last_names or not (key in words.unlikely or self.signals(key))
        return self.is_name(last) or (bool(evidence) and whole and (is_free or capitalised))

    def _can_lead(self, place: int, last: int, capitalised: bool) -> bool:
        """Whether a word can be a first name, an initial or a particle."""
        word, words = self.text.words[place], self.words
        if word.is_letter:  # "I forgot" has no initial
            following = self.text.words[place + 1]
            is_inside = place > 0 and self.is_name(place - 1)
            return word.key not in words.unlikely or is_inside or following.is_letter or following.after_pause
        if self.is_name(place) or word.key in words.first_names:
            return True
        if word.key in words.particles:
            return capitalised or self.is_name(last) or self.text.keys[last] in words.last_names
        return self.is_name(last) and (capitalised or word.key in words.last_names)

    def _stands_as_name(self, place: int, evidence: Evidence, whole: bool) -> bool:
        """Whether a word with another meaning is the name all the same."""
        text, words = self.text, self.words
        word, signals = text.words[place], self.signals(text.keys[place])
        following = self._next(place + 1)
        is_spelled = bool(self._hint(following) or self._spelling(following))
        leads_in = text.skip(place, *words.lead_ins) > place
        if is_spelled and not leads_in and not signals:
            return whole
        chosen = place > 0 and word.text.istitle() and not word.after_pause
        if word.is_hesitation or self._in_phrase(place):
            return chosen and whole and evidence >= Evidence.INTRODUCED
        is_listed = word.key in words.last_names
        if evidence == Evidence.MARKED:
            is_other = text.after(words.closings, place) or (self.yes_or_no and ANSWER in signals)
            is_other = is_other or (word.key in words.unlikely and not self.asked)
            goes_on = following < len(text) and text.keys[following] in words.never
            # As in "is on the ticket".
            is_other = is_other or (goes_on and FILLER in word.meanings and not is_listed)
            return chosen or ((whole or is_listed) and not is_other)
        if word.key in words.unlikely or ("-" in word.key and word.meanings) or not whole:
            return False
        if signals or leads_in:
            alone = len(text) == 1 and not (self.yes_or_no and signals)
            return is_listed and (
                chosen or alone or (evidence == Evidence.INTRODUCED and ANSWER not in signals)
            )
        return is_listed or text.skip(place + 1, words.closings) == len(text)

    def _hint(self, place: int) -> tuple[int, Hint] | None:
        """ "With a meal" is none: no sentence goes on from a hint."""
        text, words = self.text, self.words
        hint = self.hints.read(text, place)
        if hint is None or (end := hint[0]) == len(text):
            return hint
        if text.after(words.repairs, place) and text.words[end].is_letter:  # "no, B O S"
            return None
        if text.words[end].after_pause:
            return hint
        goes_on = text.skip(end, words.closings, words.connectives, words.repairs) == end
        ends = AND in text.words[end].meanings or self.hints.read(text, end) or self._spelling(end)
        return hint if ends or not goes_on else None

    def is_name(self, place: int) -> bool:
        """Whether the word can be nothing else."""
        if place >= len(self.text) or self._in_phrase(place):
            return False
        word, words = self.text.words[place], self.words
        if word.is_letter or not word.is_alphabetic or word.key in words.never | words.unlikely:
            return False
        if word.key in words.suffixes or self.text.after(words.openings, place):
            return False
        named = [concept for concept in word.meanings if concept in self.concepts]
        return UNKNOWN in named or (bool(named) and not self.signals(word.key))

    def _in_phrase(self, place: int) -> bool:
        """Whether the word is part of another value. Not of a code, or of a place named after a person."""
        phrase = self.text.phrase(place)
        if phrase is None or all(len(word) == 1 for word in phrase.words):
            return False
        first = self.text.words[self.text.places(phrase).start]
        return not any(concept in self.concepts for concept in first.meanings.keys() - {UNKNOWN})

    def is_title(self, place: int) -> bool:
        return (
            place + 1 < len(self.text)
            and self.text.keys[place] in self.words.titles
            and (len(self.text.keys[place]) > 1 or not self.speller.read(self.text, place))
        )

    def _is_like(self, place: int, name: str) -> bool:
        return place < len(self.text) and closest_part(name, self.text.keys[place])[1] >= ALIKE
