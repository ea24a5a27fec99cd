"""Takes a written name apart, by a language's `names_in_feeds.yaml`."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from callframe.domain.files import Spec
from callframe.domain.spans import Words
from callframe.domain.text.tokeniser import without_breaks

MAX_NAME_CHARACTERS = 160
MAX_PARTS = 6
MAX_WORDS_OF_PART = 4  # in what a caller picks out of a longer name
_ASIDE = re.compile(r"[(\[]([^)\]]*)[)\]]?")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?\.?|\d+[^\W\d_]*")


class Rewrite(Spec):
    find: str
    say: str


class FeedWords(Spec):
    """The English file explains each key."""

    short_forms: dict[str, str]
    titles: dict[str, str]
    compass: dict[str, str]
    in_full: list[Rewrite]
    street_kinds: list[str]
    headings: dict[str, list[str]]
    bays: str
    unsaid: str
    between: str
    signs: dict[str, str]
    joiners: list[str]
    also: list[Rewrite]
    codes: list[Rewrite]
    nought: str
    little: list[str]
    common: list[str]
    toward: list[str]
    route: str
    route_forms: list[str]
    named_route: str
    route_nouns: list[str]
    numbered_forms: list[str]
    vague_numbers: list[str]
    two_ends: str


class StopName(NamedTuple):
    said: str  # all of it that is worth saying
    plain: str  # without the side of the street, or the bay
    main: str  # and without what is in brackets
    parts: list[str]  # of the main name, such as its two streets
    asides: list[str]
    heading: str


class NameReader:
    def __init__(
        self, words: FeedWords, normalise: Callable[[str], Words], reserved: Collection[str]
    ) -> None:
        """`reserved` are the words that mean something else to the line."""
        self.words, self._normalise = words, normalise
        self._headings = {form: heading for heading, forms in words.headings.items() for form in forms}
        self._heading = re.compile(rf"(?i)(?<![\w'])(?:{'|'.join(self._headings)})\b")
        self._bay, self._unsaid, self._between = (
            re.compile(f"(?i){one}") for one in (words.bays, words.unsaid, words.between)
        )
        self._kinds, self._compass = (
            set(words.street_kinds),
            {word.lower() for word in words.compass.values()},
        )
        self._reserved = {*reserved, *words.little}
        self._vague = {*self._reserved, *self._kinds, *self._compass}
        self.key, self.forms = cache(self._key), cache(self._forms)

    def _key(self, text: str) -> Words:
        """Two spellings with one key are the same to the line."""
        return without_breaks(self._normalise(text))

    def is_reserved(self, text: str) -> bool:
        return self._reserved.issuperset(self.key(text)) or len(text) == 1

    def is_vague(self, text: str) -> bool:
        """By itself it would name nothing."""
        key = self.key(text)
        return self._vague.issuperset(key) or len(text) < 3 or (len(key) == 1 and key[0] in self.words.common)

    def is_bay(self, text: str) -> bool:
        """It is only a bay or a side of the street."""
        return not _tidy(self._bay.sub(" ", self._heading.sub(" ", text)))

    def is_word_of(self, word: str, text: str) -> bool:
        return word.lower() in text.lower().split()

    def corner(self, parts: Sequence[str]) -> frozenset[Words]:
        """It is the same whichever street comes first, and whichever bears the quarter of the town."""
        quarters = {word for part in parts for word in part.lower().split() if word in self._compass}
        return frozenset([*(self.key(self.forms(part)[-1]) for part in parts), tuple(sorted(quarters))])

    def street_ends(self, words: Sequence[str]) -> list[int]:
        """The places after a word such as "Road", where another name follows."""
        lower = [word.lower() for word in words]
        ends = (at + 1 for at, word in enumerate(lower) if at and word in self._kinds)
        return [end for end in ends if not self.is_vague(" ".join(words[end:]))]

    def route_name(self, written: str) -> str:
        text = re.sub(r"(?<=[a-z]{2})(?=\d)", " ", written[:MAX_NAME_CHARACTERS])
        return (
            self.said(_in_title_case(text, self.words.short_forms) if len(text) > 5 else text)
            if len(text) > 2
            else text
        )

    def heading_in(self, text: str) -> str:
        found = self._heading.search(text)
        return self._headings[found[0].lower()] if found else ""

    def heading_of(self, direction: str) -> str:
        return direction.lower() if direction.lower() in self.words.headings else self.heading_in(direction)

    def stop_name(self, written: str) -> StopName:
        written = _in_title_case(written[:MAX_NAME_CHARACTERS], self.words.short_forms)
        told = _tidy(self._unsaid.sub(" ", written)) or written
        plain = _tidy(self._bay.sub(" ", self._heading.sub(" ", told))) or told
        main = _tidy(_ASIDE.sub(" ", plain)) or plain
        asides = [part for aside in _ASIDE.findall(plain) for part in self._parts(aside)][:MAX_PARTS]
        told = self._heading.sub(lambda found: self.words.headings[self._headings[found[0].lower()]][0], told)
        parts, heading = self._parts(main), self.heading_in(written)
        return StopName(self.said(told), self.said(plain), self.said(main), parts, asides, heading)

    def said(self, text: str) -> str:
        """With its short forms and signs written out."""
        pieces = re.split(rf"({self._between.pattern.removeprefix('(?i)')}|[()])", text, flags=re.IGNORECASE)
        said = (
            self.words.signs.get(piece.strip().lower(), piece) if at % 2 else self._in_full(piece)
            for at, piece in enumerate(pieces)
        )
        return " ".join("".join(said).replace("#", " ").split())

    def toward(self, headsign: str) -> str:
        """Where a headsign says that the vehicle is going, if it does."""
        text = self._heading.sub(" ", _in_title_case(headsign[:MAX_NAME_CHARACTERS], self.words.short_forms))
        for pattern in self.words.toward:
            text = re.sub(pattern, " ", text, flags=re.IGNORECASE)
        return self.said(_tidy(text))

    def _parts(self, text: str) -> list[str]:
        parts = (self._in_full(_tidy(part)) for part in self._between.split(text))
        return [part for part in parts if self.key(part)][:MAX_PARTS]

    def _in_full(self, part: str) -> str:
        words, count = self.words, len(_WORD.findall(part))
        places = iter(range(count))
        lasts = [found[0].rstrip(".").lower() for found in _WORD.finditer(part)]

        def full(found: re.Match[str]) -> str:
            at, short = next(places), found[0].rstrip(".").lower()
            following = words.short_forms.get(lasts[at + 1], lasts[at + 1]).lower() if at + 1 < count else ""
            if short in words.compass:  # but "E Street" and "Avenue N" are letters
                earlier = words.short_forms.get(lasts[0], lasts[0]).lower() if at == 1 else ""
                is_letter = (
                    len(short) == 1
                    and count <= 2
                    and (count == 1 or not self._kinds.isdisjoint((following, earlier)))
                )
                return (
                    found[0]
                    if is_letter or (0 < at < count - 1 and len(short) == 1)
                    else words.compass[short]
                )
            is_first = at == 0 or (lasts[at - 1] in words.compass and at == 1 and len(following) > 2)
            if short in words.titles and following and is_first:
                return words.titles[short]
            return words.short_forms.get(short, found[0].rstrip("."))

        part = _WORD.sub(full, part)
        for rule in words.in_full:
            part = re.sub(rule.find, rule.say, part)
        return part

    def _forms(self, part: str) -> list[str]:
        """The whole, and then ever shorter forms: "West Yale Loop", "Yale Loop", "West Yale", "Yale"."""
        forms = [part]
        for drops, end in ((self._compass, -1), (self._compass, 0), (self._kinds, -1)):
            for words in [form.split() for form in forms]:
                rest = words[:-1] if end else words[1:]
                if words[end].lower() in drops and not all(word.lower() in self._kinds for word in rest):
                    forms.append(" ".join(rest))
        return list(dict.fromkeys(forms))

    def other_ways(self, text: str) -> list[str]:
        """It, and what callers say in its place: "Highway 50" for "US 50"."""
        ways = [text]
        for rule in self.words.also:
            ways += [re.sub(rule.find, rule.say, way, flags=re.IGNORECASE) for way in ways[:MAX_PARTS]]
            ways = list(dict.fromkeys(ways))
        return ways

    def code_ways(self, code: str) -> list[str]:
        ways = [code, *(re.sub(rule.find, rule.say, code) for rule in self.words.codes)]
        return list(dict.fromkeys([*ways, *(re.sub(r"\b0\b", self.words.nought, way) for way in ways)]))

    def corners(self, one: str, other: str, every: bool) -> Iterator[str]:
        """Two streets in either order. Without `every`, both are whole or both are shortest."""
        firsts, seconds = self.forms(one), self.forms(other)
        every |= any(forms[-1][:1].isdecimal() for forms in (firsts, seconds))  # "41st" is no name by itself
        pairs = (
            product(firsts, seconds) if every else dict.fromkeys([(one, other), (firsts[-1], seconds[-1])])
        )
        for first, second in pairs:
            ways = product(self.other_ways(first), self.other_ways(second)) if every else [(first, second)]
            for (left, right), joiner in product(ways, self.words.joiners):
                for pair in ((left, right), (right, left)):
                    if not (pair[1].isdecimal() and int(pair[1][:3]) <= 12):  # "Main at 9" is a time
                        yield f" {joiner} ".join(pair)

    def pieces(self, part: str) -> Iterator[str]:
        """The runs of its words that could name it."""
        words, little = part.replace("-", " ").split(), self.words.little
        for start in range(len(words)):
            for end in range(start + 1, min(start + MAX_WORDS_OF_PART, len(words)) + 1):
                if words[start].lower() not in little and words[end - 1].lower() not in little:
                    yield " ".join(words[start:end])


def _in_title_case(text: str, short_forms: Collection[str]) -> str:
    """A voice spells out capitals, which suits only the shortest words of a name that is all in them."""
    if not text.isupper():
        return text
    return _WORD.sub(
        lambda word: word[0] if _is_initials(word[0], short_forms) else word[0].capitalize(), text
    )


def _is_initials(word: str, short_forms: Collection[str]) -> bool:
    return word.isalpha() and word.lower() not in short_forms and not re.search("[AEIOUY]", word)


def _tidy(text: str) -> str:
    text = re.sub(r"[(\[][\s,-]*[)\]]", " ", text)
    return " ".join(re.sub(r"[\s,-]+(?=\))|(?<=\()[\s,-]+", "", text).split()).strip(" ,-–/:")
