"""Finds a contact detail in a turn, or a change to one, and says which words are left."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from callframe.domain.files import read_spec
from callframe.domain.lexicon import Lexicon
from callframe.slu.check_digits import begins_with_card
from callframe.slu.contacts.edits import Edit, edited, read_edits
from callframe.slu.contacts.formats import Formats, signs_of
from callframe.slu.contacts.signs import SignReader, SignWords
from callframe.slu.contacts.vocabulary import EMAIL, FILE_NAME, PHONE, ContactVocabulary
from callframe.slu.dictation.finding import AMEND, CHANGE, Dictation
from callframe.slu.dictation.numerals import Numerals
from callframe.slu.dictation.reading import ANSWER
from callframe.slu.dictation.text import WrittenText
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import Frame, Frames, SlotValue, ValueProblem, fills_of
from callframe.slu.semantics.mentions import AND
from callframe.slu.semantics.slots import CONTACT_TYPES, ContactType

UNMISTAKABLE_DIGITS = 10  # a phone number that needs no marker
MIN_ATTEMPT = 2  # signs that are a try at a value
MIN_PART = 3  # signs that are a part said again, though they could be a time
MAX_TAKEN_BACK = 4
MAX_EDIT_WORDS = 40
MAX_STARTS = 12
MAX_STRAY_DIGITS = 4  # beside phone numbers, as in "after six thirty"

Parse = Callable[[str, DialogState], Frames]


@dataclass(frozen=True)
class Found:
    result: SlotValue | ValueProblem
    rule: str
    start: int
    end: int


class Contacts:
    def __init__(self, lexicon: Lexicon, dictation: Dictation) -> None:
        self.dictation, spec = dictation, dictation.rules.spec
        slots = {name: slot for name, slot in spec.slots.items() if name not in spec.columns}
        self.slots: Mapping[str, ContactType] = {
            name: kind for kind in CONTACT_TYPES for name, slot in slots.items() if slot.type == kind
        }
        folder = lexicon.folder
        words = read_spec(folder.spoken_files(FILE_NAME) if self.slots else [], ContactVocabulary)
        numerals = Numerals(folder.language, words.within_numbers, words.dialects)
        self.words = SignWords(words, dictation.words, dictation.speller, dictation.hints, numerals)
        self.formats = Formats(folder, words)
        self.phrases = {kind: words.phrases(kind) for kind in self.slots.values()}
        self._phone_phrases = self.phrases.get(PHONE) or words.phrases(PHONE)

    def signs_alone(self, text: str, letters: bool) -> str | None:
        """The digits, or else the letters in lower case, if the words dictate those and nothing more."""
        written, words = WrittenText(text, self.dictation.lexicon), self.dictation.words
        start = written.skip(0, words.openings, words.introductions)
        if letters:
            end, signs = self.dictation.speller.read(written, start) or (start, "")
        else:
            runs = SignReader(written, PHONE, self._phone_phrases, self.words).runs(start)
            end, (signs, *_) = max(runs.items(), default=(start, [""]))
        return signs.lower() if signs and written.skip(end, words.closings) == len(written) else None

    def are_phone_numbers(self, text: str) -> bool:
        """Its digits are several whole numbers set apart, and do not begin as a card's do."""
        written, numbers, at = WrittenText(text, self.dictation.lexicon), list[str](), 0
        reader = SignReader(written, PHONE, self._phone_phrases, self.words)
        while at < len(written) and PHONE in self.phrases:
            runs = reader.runs(at) if reader.is_sign(at) else {}
            ends = [end for end in runs if reader.ends_in_sign(at, end)]
            listed = (end for end in ends if "," in written.before(end) and self._is_phone(runs[end][0]))
            end = min(listed, default=max(ends, default=at + 1))
            numbers, at = numbers + runs.get(end, [])[:1], end
        whole = list(filter(self._is_phone, numbers))
        rest = sum(len(one) for one in numbers if one not in whole)
        return len(whole) > 1 and rest <= MAX_STRAY_DIGITS and not begins_with_card("".join(whole))

    def frames(self, text: str, plain: Frames, state: DialogState, parse: Parse) -> Frames | None:
        """`plain` is what the text means if it gives no such value. `parse` reads the words beside one."""
        if not (slots := self._wanted(plain, state)):
            return None
        written = WrittenText(text, self.dictation.lexicon)
        searches = [_Search(self, slot, written, plain, state, parse) for slot in slots]
        ways = (_Search.rests, _Search.values, _Search.caller_ids, _Search.edits, _Search.failures)
        found = next((one for way in ways for search in searches for one in way(search)), None)
        if not found:
            return None
        result, trace = found.result, f"{found.result.slot}: {found.rule}"
        is_one_of_several = self.slots.get(result.slot) == PHONE and self.are_phone_numbers(text)
        is_mended = isinstance(result, SlotValue) and self.are_phone_numbers(result.words)
        if is_one_of_several and not is_mended:
            result = ValueProblem(result.slot, "several_phones", " ".join(self.dictation.lexicon.words(text)))
            found = replace(found, start=0, end=len(written))
        known = (*state.known, result) if isinstance(result, SlotValue) else state.known
        later = replace(
            state, known=known, expected=None if state.expected == result.slot else state.expected
        )
        first, *others = self._beside(found, written, lambda rest: parse(rest, later)) or (Frame(None),)
        first = replace(first, trace=(*first.trace, trace))
        # "Call me back on" asks for a form, unless one that wants the number is in hand.
        is_for_task = result.slot in state.collected.get(state.task or "", ())
        if plain and result.slot in state.collected.get(plain[0].intent or "", ()):
            first = replace(first, intent=None if is_for_task and state.expected else plain[0].intent)
        if isinstance(result, ValueProblem):
            problems = (*first.problems, result)
            return (replace(first, problems=problems, unfinished=bool(result.begun)), *others)
        is_changed_again = any(fill.slot == result.slot for fill in first.fills)
        return (first if is_changed_again else replace(first, fills=(*first.fills, result)), *others)

    def _is_phone(self, signs: str) -> bool:
        return len(signs) >= UNMISTAKABLE_DIGITS and bool(self.formats.written(PHONE, signs))

    def _beside(self, found: Found, text: WrittenText, parse: Callable[[str], Frames]) -> Frames:
        words = self.dictation.words
        cut, resumed = found.start, text.skip(found.end, words.closings)
        cut -= cut > 0 and AND in text.words[cut - 1].meanings
        resumed += resumed < len(text) and AND in text.words[resumed].meanings
        if resumed < len(text) or text.skip(0, *words.lead_ins) < cut:
            return parse(", ".join(filter(None, [text.between(0, cut), text.between(resumed, len(text))])))
        lead = fills_of(parse(text.between(0, cut))) if cut else ()
        return (Frame(None, tuple(fill for fill in lead if fill.slot in (ANSWER, AMEND))),)

    def _wanted(self, plain: Frames, state: DialogState) -> list[str]:
        """The slots that this turn may be about, with the one that was asked for first."""
        task = (plain[0].intent if plain else None) or self.dictation.rules.task(state)
        near = {state.expected, *state.collected.get(task, ()), *(fill.slot for fill in state.known)}
        return sorted((slot for slot in self.slots if slot in near), key=lambda slot: slot != state.expected)


class _Search:
    def __init__(
        self,
        contacts: Contacts,
        slot: str,
        text: WrittenText,
        plain: Frames,
        state: DialogState,
        parse: Parse,
    ) -> None:
        self._contacts, self._slot, self._text = contacts, slot, text
        self._kind = kind = contacts.slots[slot]
        self._words, self._phrases = contacts.words.dictation, contacts.phrases[kind]
        self._reader = SignReader(text, kind, self._phrases, contacts.words)
        self._asked, self._is_other_asked = state.expected == slot, state.expected not in (None, slot)
        given = (*state.denied, *state.known) if self._asked else state.known
        self._held = next((str(fill.value) for fill in given[::-1] if fill.slot == slot), None)
        self._opened = text.steps(0, *self._words.lead_ins)
        self._means_more = self._gives_values(plain)
        self._parse, self._unasked = parse, replace(state, expected=None)
        self._begun, self._caller_id = state.begun if self._asked else "", state.caller_id
        self._name_held = any(fill.kind == "text" for fill in state.known)
        ends = ((place, text.after(self._phrases.markers, place)) for place in range(len(text)))
        self._markers = [(place, end) for place, end in ends if end][:MAX_STARTS]

    def values(self) -> Iterator[Found]:
        text, reader = self._text, self._reader
        for cut, end in self._markers:
            for start in text.steps(end, self._words.introductions)[::-1]:
                if not self._is_within(start, end) and (value := self._value_at(start)):
                    yield self._found(value[1], "marker", cut, value[0], start)
        later = [place for place in range(self._opened[-1] + 1, len(text)) if reader.is_sign(place)]
        typed = [place for place in range(len(text)) if reader.is_typed_address(place)]
        # "Hello at acme dot com" is an address, and "no, at acme dot com" a change to one.
        opened = self._opened[-1:] if self._held and self._kind == EMAIL else self._opened[::-1]
        starts = [*typed[:1], *opened, *later]
        for start in [place for place in starts if place in typed[:1] or not self._is_within(place, 0)][
            :MAX_STARTS
        ]:
            if (value := self._value_at(start)) and (self._asked or self._is_unmistakable(start, value[1])):
                rule = f"expected {self._slot}" if self._asked else "form"
                yield self._found(value[1], rule, start, value[0])

    def rests(self) -> Iterator[Found]:
        """The turn ends a value that earlier turns began."""
        for start in self._answer_starts() if self._begun else ():
            runs, end = self._run(start)
            is_all = end > start and self._text.skip(end, self._words.closings) == len(self._text)
            is_all = is_all and not self._reader.is_typed_address(start)
            if is_all and (value := self._first_written([self._so_far(signs) for signs in runs[end]])):
                yield self._found(value, "in pieces", start, end)

    def caller_ids(self) -> Iterator[Found]:
        """ "This one" is the caller's number only where that was asked for or named."""
        asked = [(place, place) for place in self._opened] if self._asked else []
        for cut, start in (*asked, *self._markers):
            if end := self._text.after(self._phrases.calling_from, start):
                is_number = self._caller_id.removeprefix("+").isdecimal()
                if value := is_number and self._first_written([self._caller_id]):
                    yield self._found(value, "caller ID", cut, end)
                problem = ValueProblem(self._slot, "no_caller_id", self._said(start, end))
                yield Found(problem, "caller ID", cut, end)

    def edits(self) -> Iterator[Found]:
        for start, end in self._stretches():
            parts = self._reader.between(start, end) if start >= self._opened[-1] else []
            again = [Edit(signs.replace(" ", "")) for signs in parts]
            for edit in (*read_edits(self._reader, start, end), *again):
                signs = edited(self._kind, str(self._held), edit, self._contacts.words.contacts)
                value = signs and self._contacts.formats.written(self._kind, signs)
                if value and (edit.is_placed or value != self._held) and self._is_meant(edit, start, end):
                    yield self._found(value, "correction", start, end)
            if self._kind == EMAIL and (value := self._hinted(start, end)):
                yield self._found(value, "correction", start, end)

    def failures(self) -> Iterator[Found]:
        """The caller spoke of this value, and gave none that can be written down."""
        text = self._text
        for start, end in self._stretches():
            unclear = any(
                edit.digit or (edit.is_placed and self._asked)
                for edit in read_edits(self._reader, start, end)
            )
            if unclear or text.after(self._phrases.wrong, start) == end:
                again = SlotValue(CHANGE, self._kind, self._slot, words=self._said(start, end))
                yield Found(again, "correction", start, end)
        asked = [(place, place) for place in self._answer_starts()] if self._asked else []
        for start in self._opened if self._asked else ():
            end = text.after(self._phrases.withheld, start) or 0
            if end and text.skip(end, self._words.closings, self._words.repairs) == len(text):
                problem = ValueProblem(self._slot, "withheld", self._said(start, end))
                yield Found(problem, f"expected {self._slot}", start, len(text))
        for cut, start in (*self._markers, *asked):
            runs, end = self._run(start)
            signs = self._so_far(runs[end][0]) if end > start else ""
            is_try = any(map(str.isdecimal, signs))
            if self._kind == EMAIL:
                is_try = "@" in signs or "." in signs or (len(signs) >= MIN_PART and " " not in signs)
            is_all = text.skip(end, self._words.closings) == len(text)
            if (
                is_try
                and len(signs) >= MIN_ATTEMPT
                and is_all
                and (self._kind != EMAIL or not self._means_more)
            ):
                goes_on = self._asked and self._contacts.formats.can_go_on(self._kind, signs)
                said, begun = self._said(start, end), signs if goes_on else ""
                problem = ValueProblem(self._slot, f"bad_{self._kind}", said, begun=begun)
                yield Found(problem, f"expected {self._slot}", cut, end)

    def _answer_starts(self) -> list[int]:
        """After the words that open an answer, unless they are signs too, as "oh" is."""
        return [place for place in self._opened[::-1] if not self._is_within(place, 0)]

    def _so_far(self, signs: str) -> str:
        """With those of earlier turns, unless the caller has begun again."""
        words, begun = self._words, self._begun
        is_mended = any(
            self._text.after(phrases, at)
            for at in self._opened[:-1]
            for phrases in (words.repairs, words.restarts)
        )
        is_repeated = signs.startswith(begun[:MIN_PART]) and len(signs) > min(len(begun), MIN_PART)
        return signs if is_mended or is_repeated else begun + signs

    def _value_at(self, start: int) -> tuple[int, str] | None:
        """Signs that run on are never cut to fit: the caller meant all of them."""
        runs, last = self._run(start)
        passed = self._text.steps(last, self._words.repairs, self._words.restarts)
        if last > start and len(passed) > 1 and (mended := self._mended(runs[last][0], passed[-1])):
            return mended
        for end in sorted(runs, reverse=True):
            if (end >= last or self._may_stop(end, last)) and (value := self._first_written(runs[end])):
                return end, value
        return None

    def _may_stop(self, end: int, last: int) -> bool:
        """An address ends with its domain. Digits may be followed by another value: "..., two people"."""
        text, words = self._text, self._contacts.words
        if self._kind == EMAIL:
            return not text.after(self._phrases.signs, end) and text.before(end) != "."
        if self._kind != PHONE and text.words[end].is_alphabetic and not words.numerals.at(text.keys, end):
            return not words.speller.letter(text, end)
        has_noun = last == end + 1 and text.skip(last, self._words.closings) < len(text)
        return has_noun and self._gives_values(self._parse(text.between(end, len(text)), self._unasked))

    def _gives_values(self, frames: Frames) -> bool:
        is_clear = not any(frame.leftovers or frame.problems for frame in frames)
        return is_clear and not all(
            self._contacts.dictation.rules.is_signal(one.slot) for one in fills_of(frames)
        )

    def _mended(self, first: str, start: int) -> tuple[int, str] | None:
        """After "sorry" a caller begins again, or goes back a few signs."""
        runs, end = self._run(start)
        found = [self._value_at(start)] if end > start else []
        for back in range(1, MAX_TAKEN_BACK + 1) if end > start and self._kind != EMAIL else ():
            value = self._first_written([first[:-back] + later for later in runs[end]])
            found.append((end, value) if value else None)
        return max(filter(None, found), key=lambda one: len(one[1]), default=None)

    def _run(self, start: int) -> tuple[dict[int, list[str]], int]:
        """The readings from here, and the end of the last sign."""
        runs = self._reader.runs(start)
        return runs, max((end for end in runs if self._reader.ends_in_sign(start, end)), default=start)

    def _first_written(self, readings: list[str]) -> str | None:
        return next(filter(None, (self._contacts.formats.written(self._kind, one) for one in readings)), None)

    def _is_within(self, place: int, first: int) -> bool:
        """Whether the signs began earlier."""
        if self._kind == EMAIL:
            return (
                place > max(first, self._opened[-1])
                and self._reader.ends_in_sign(first, place)
                and not (
                    place < len(self._text)
                    and self._text.words[place].after_pause
                    and self._text.before(place) != "."
                )
            )
        return (
            place > first
            and self._reader.ends_in_sign(first, place)
            and not (place in self._opened and self._text.before(place).strip() == ",")
        )

    def _is_unmistakable(self, start: int, value: str) -> bool:
        """Whether it can be nothing else, though nobody asked for it."""
        signs, is_answer = signs_of(self._kind, value), bool(self._held) and start in self._opened
        if self._kind == EMAIL:
            return is_answer or self._reader.is_typed_address(start)
        if self._kind == PHONE and len(signs) >= UNMISTAKABLE_DIGITS:
            return not self._means_more
        return not self._means_more and (is_answer or not signs.isdecimal())

    def _stretches(self) -> Iterator[tuple[int, int]]:
        """The parts of the turn that may be a change to the value held, longest first."""
        text = self._text
        if not self._held or len(text) > MAX_EDIT_WORDS:
            return
        joints = [at for at, word in enumerate(text.words) if AND in word.meanings]
        closed = [at for at in range(len(text) + 1) if text.skip(at, self._words.closings) == len(text)]
        marked = [end for cut, end in self._markers if cut <= self._opened[-1]]
        starts = dict.fromkeys([*self._opened, *marked, *(at + 1 for at in joints)])
        yield from ((start, end) for end in (*closed, *joints[::-1]) for start in starts if start < end)

    def _is_meant(self, edit: Edit, start: int, end: int) -> bool:
        """ "Five, not four" may be about people, and "K, not C" about the name."""
        if self._asked or edit.digit or any(cut <= end for cut, _ in self._markers):
            return True
        is_amended = any(self._text.after(self._words.amendments, at) for at in self._opened)
        if self._is_other_asked and not (edit.drop or edit.is_placed or is_amended or edit.add[:1] == "."):
            return False
        if self._kind == EMAIL:
            words, said = self._contacts.words.contacts, edit.add + edit.drop
            is_host = edit.add.strip("@.").partition(".")[0] in {*words.providers, *words.endings}
            has_mark = any(mark in said for mark in "._")  # "at five" has none
            is_free = not (self._name_held or self._means_more or "@" in said)
            return is_host or has_mark or bool(edit.after or edit.before) or is_free
        if edit.is_placed:
            return True
        is_letters = (edit.add + edit.drop).isalpha()
        return len(edit.add) >= MIN_PART or not (self._name_held if is_letters else self._means_more)

    def _hinted(self, start: int, end: int) -> str | None:
        """ "With a K" is about the name, unless the address was asked for or named."""
        hints = self._contacts.words.hints
        hint = hints.read(self._text, start)
        if not hint or hint[0] != end:
            return None
        if self._name_held and not (self._asked or self._markers or hint[1].joined):
            return None
        user, _, host = str(self._held).partition("@")
        changed = hints.applied(user.replace(".", " "), hint[1])
        value = changed and self._first_written([f"{changed.replace(' ', '.').lower()}@{host}"])
        return value if value != self._held else None

    def _found(self, value: str, rule: str, cut: int, end: int, start: int | None = None) -> Found:
        words = self._said(cut if start is None else start, end)
        return Found(SlotValue(self._slot, self._kind, value, words=words), rule, cut, end)

    def _said(self, start: int, end: int) -> str:
        """With its bracket, "(312)" is read digit by digit, as it is in the whole turn."""
        opening = "(" if self._text.before(start).endswith("(") else ""
        return " ".join(self._contacts.dictation.lexicon.words(opening + self._text.between(start, end)))
