"""Finds the value of a `text` slot in a turn, and leaves the other words to the case grammar."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, islice

from callframe.domain.files import read_spec
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span
from callframe.slu.dictation.hints import Hints
from callframe.slu.dictation.letters import Speller
from callframe.slu.dictation.people import PersonNames, joined
from callframe.slu.dictation.reading import ANSWER, DictatedName, Evidence, NameReader
from callframe.slu.dictation.text import WrittenText
from callframe.slu.dictation.vocabulary import FILE_NAME, DictationVocabulary
from callframe.slu.dictation.writing import closest_part
from callframe.slu.frames.rules import FrameRules
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import BEYOND, UNKNOWN, Frame, Frames, SlotValue, fills_of
from callframe.slu.semantics.mentions import AND
from callframe.slu.semantics.patterns import FILLER, Pattern
from callframe.slu.semantics.slots import CONTACT_TYPES

TEXT = "text"
CHANGE, AMEND, GOAL = "change", "amend", "goal"  # signals of the common frames
MIN_SPELLED = 3  # letters that are a name though nothing leads up to them
RESEMBLES = 0.6
MAX_STARTS = 12


@dataclass(frozen=True)
class _Start:
    cut: int  # the words before this are left to the case grammar
    place: int
    evidence: Evidence
    rule: str
    elided: bool = False  # the marker ends inside the first word, as in "au nom d'Arnaud"
    led_up_to: bool = True  # by a marker, or by nothing but words that open an answer
    evident: bool = False  # the words look like a name, whatever the rest of the turn is


class Dictation:
    def __init__(self, lexicon: Lexicon, rules: FrameRules) -> None:
        self.lexicon, self.rules = lexicon, rules
        self.words = read_spec(lexicon.folder.spoken_files(FILE_NAME), DictationVocabulary)
        self.speller, self.hints = Speller(self.words), Hints(self.words)

    def frames(
        self,
        text: str,
        spans: Sequence[Span],
        plain: Frames,
        state: DialogState,
        parse: Callable[[str], Frames],
    ) -> Frames:
        """`plain` is what the text means if nothing is dictated. `parse` gives the same for other words."""
        task = (plain[0].intent if plain else None) or self.rules.task(state)
        parts = {part for slot in self.rules.slots.values() for part in slot.split_into or ()}
        for slot, spec in self.rules.slots.items():
            if spec.type != TEXT or slot in parts:
                continue
            patterns = self._patterns(slot, task) if plain else []
            in_form = self.rules.is_sticky(task) and slot in state.collected.get(task, ())
            is_near = state.expected in (slot, *(spec.split_into or ())) or any(
                one.slot == slot for one in state.known
            )
            if _is_marked(patterns, spans) or is_near or in_form or spec.opens:
                search = _Search(
                    self, slot, patterns, WrittenText(text, self.lexicon), plain, state, cache(parse), in_form
                )
                if found := search.frames():
                    return found
        return plain

    def is_led_up_to(self, spans: Sequence[Span], task: str) -> bool:
        slots = (slot for slot, spec in self.rules.slots.items() if spec.type == TEXT)
        return any(_is_marked(self._patterns(slot, task), spans) for slot in slots)

    def _patterns(self, slot: str, task: str) -> list[Pattern]:
        cases = self.rules.cases.get(task, ())
        return [case.pattern for case in cases if case.slot == slot and not case.pattern.only_placed]


def _is_marked(patterns: list[Pattern], spans: Sequence[Span]) -> bool:
    present = {concept for span in spans for concept in span.meanings}
    return any(_markers(pattern) <= present for pattern in patterns)


def _markers(pattern: Pattern) -> set[str]:
    """Concepts without which the pattern cannot fit."""
    parts = (part for part in pattern.before if len(part.options) == 1 and not (part.optional or part.absent))
    return {part.options[0][0] for part in parts}


class _Search:
    def __init__(
        self,
        dictation: Dictation,
        slot: str,
        patterns: list[Pattern],
        text: WrittenText,
        plain: Frames,
        state: DialogState,
        parse: Callable[[str], Frames],
        in_form: bool,
    ) -> None:
        self._slot, self._patterns, self._text, self._plain, self._parse = slot, patterns, text, plain, parse
        self._words, self._slots = dictation.words, dictation.rules.slots
        self._spec, self._state, self._in_form = self._slots[slot], state, in_form
        self._people = PersonNames(text, self._words, dictation.lexicon.folder.language)
        self._asked = state.expected in (slot, *(self._spec.split_into or ()))
        expected = self._slots.get(state.expected or "")
        self._is_other_dictated = expected is not None and expected.type in CONTACT_TYPES
        given = (*state.denied, *state.known) if self._asked else state.known
        self._held = next(
            (str(fill.value) for fill in given[::-1] if (fill.slot, fill.kind) == (slot, TEXT)), None
        )
        heads = [{concept for concept, _ in pattern.head.options} for pattern in patterns]
        concepts = {UNKNOWN}.union(*(head for head in heads if UNKNOWN in head))
        self._reader = NameReader(
            text,
            self._words,
            dictation.speller,
            dictation.hints,
            concepts,
            self._signals,
            self._held,
            self._asked,
            state.yes_or_no,
        )

    def frames(self) -> Frames | None:
        for start in chain(islice(self._starts(), MAX_STARTS), islice(self._unprompted(), MAX_STARTS)):
            dictated = self._reader.read(start.place, start.evidence)
            if dictated and self._is_meant(start, dictated) and (others := self._others(start, dictated)):
                return (self._with_name(others[0], start, dictated), *others[1:])
        return None

    def _starts(self) -> Iterator[_Start]:
        """Where the name may begin, the likeliest place first."""
        text, words = self._text, self._words
        markers = list(islice(self._after_markers(), MAX_STARTS))
        steps = text.steps(0, *words.lead_ins)
        first_two = [word.text for word in text.words[:2] if word.text[0].isupper() and not word.after_pause]
        is_capitalised = self._asked and len(first_two) == 2
        if is_capitalised and self._is_also_opening(text.keys[0]) and self._reader.is_name(1):
            yield _Start(0, 0, Evidence.ASKED, f"expected {self._slot}")
        yield from (start for start in markers if start.cut <= steps[-1] and start.place >= steps[-1])
        for count in range(len(steps), 0, -1) if self._asked or self._held else ():
            passed = steps[: count - 1]
            if self._is_other_dictated and not any(text.after(words.amendments, at) for at in passed):
                continue  # they are likelier a misheard postcode or address
            if self._reader.is_title(steps[count - 1]):
                evidence = Evidence.MARKED
            elif not self._held and any(text.after(words.amendments, at) for at in passed[-1:]):
                evidence = Evidence.NONE
            elif any(text.after(words.introductions, at) for at in passed):
                evidence = Evidence.INTRODUCED
            else:
                evidence = Evidence.ASKED
            rule = f"expected {self._slot}" if self._asked else "correction"
            yield _Start(0, steps[count - 1], evidence, rule)
        yield from markers
        for place in range(steps[-1] + 1, len(text)) if self._asked else ():
            word = text.words[place]
            stands_out = word.after_pause or word.text.istitle() or UNKNOWN not in word.meanings
            if stands_out and not self._reader.speller.read(text, place - 1):
                yield _Start(place, place, Evidence.NONE, f"expected {self._slot}", led_up_to=False)

    def _unprompted(self) -> Iterator[_Start]:
        """A form takes a name wherever it stands out. Elsewhere the caller must say that it is theirs."""
        if self._in_form or self._spec.opens:
            for cut, place in self._people.places(self._in_form):
                yield _Start(cut, place, Evidence.MARKED, "looks like a name", evident=True)

    def _is_also_opening(self, key: str) -> bool:
        """As in a typed "Oh Se-hun"."""
        return (
            key in self._words.last_names
            and bool(self._words.openings.fullmatch(key))
            and not self._signals(key)
        )

    def _after_markers(self) -> Iterator[_Start]:
        text, spans = self._text, self._text.spans
        for position, span in enumerate(spans):
            for pattern in self._patterns:
                takes_any = any(concept == UNKNOWN for concept, _ in pattern.head.options)
                has_head = takes_any or pattern.head.concept_in(span)
                markers = pattern.markers_at(spans, position) if has_head else None
                if not markers or (takes_any and position - 1 not in markers):
                    continue
                place = text.places(span).start
                # A marker that means something more, as "book it under" does, is also left to the cases.
                own = all(spans[at].meanings.keys() <= {FILLER, *pattern.concepts} for at in markers)
                cut = text.places(spans[min(markers)]).start if own and takes_any else place
                for at in text.steps(place, self._words.connectives, self._words.introductions)[::-1]:
                    elided = (
                        at in text.places(spans[position - 1]) and FILLER not in spans[position - 1].meanings
                    )
                    yield _Start(
                        cut, at, Evidence.MARKED if takes_any else Evidence.NONE, pattern.text, elided
                    )

    def _is_meant(self, start: _Start, dictated: DictatedName) -> bool:
        """Without a marker, words that nobody asked for are a name only if they put the last one right."""
        text = self._text
        phrase = text.phrase(start.place)
        is_code = phrase is not None and not dictated.said and text.places(phrase).stop >= dictated.end
        if not start.led_up_to:
            enough = dictated.said or len(dictated.name or "") >= MIN_SPELLED
            unknown = {problem.words for frame in self._plain for problem in frame.problems}
            return enough and not is_code and " ".join(text.keys[start.place : dictated.end]) not in unknown
        if start.evidence == Evidence.NONE:
            return not is_code
        if self._asked or start.evidence == Evidence.MARKED or dictated.name is None or not self._held:
            return True
        part, alike = closest_part(self._held, dictated.name)
        if dictated.spelled:
            return alike >= RESEMBLES or dictated.said or (len(dictated.name) >= MIN_SPELLED and not is_code)
        as_long = abs(len(self._held[part]) - len(dictated.name)) <= 1
        return alike >= RESEMBLES and (dictated.plain or (as_long and alike < 1))

    def _others(self, start: _Start, dictated: DictatedName) -> Frames | None:
        """What the rest of the turn means. None if it shows that the words were no name after all."""
        text, words = self._text, self._words
        opened = text.skip(0, *words.lead_ins)
        end = text.skip(dictated.end, words.closings)
        before = text.between(0, start.cut) if opened < start.cut else ""
        after = text.between(dictated.end, len(text)) if end < len(text) else ""
        if not before and not after:
            lead = self._parse(text.between(0, min(opened, start.place))) if start.place else ()
            answers = (fill for fill in fills_of(lead) if fill.slot in (ANSWER, AMEND, GOAL))
            return (Frame(self._spec.opens if start.evident and not self._in_form else None, tuple(answers)),)
        more_letters = after and not dictated.said and self._reader.speller.read(text, end + 1, least=1)
        if more_letters and not any(frame.fills and not frame.leftovers for frame in self._parse(after)):
            return None  # the spelling goes on after a word that is no letter
        cut = self._people.with_lead(start.cut) if self._in_form else start.cut
        frames = self._parse(", ".join(filter(None, [text.between(0, cut), after])))
        set_off = (
            not after or text.words[dictated.end].after_pause or AND in text.words[dictated.end].meanings
        )
        if start.evident and not self._in_form:
            wishes = (fill for fill in fills_of(frames) if not self._slots[fill.slot].is_signal)
            is_all = not any(wishes) and not any(frame.intent or frame.problems for frame in frames)
            return (
                (replace(frames[0] if frames else Frame(None), intent=self._spec.opens),) if is_all else None
            )
        stands_out = start.evident or (self._in_form and self._people.is_full_name(start.place))
        if dictated.spelled or stands_out or (start.evidence == Evidence.MARKED and set_off):
            return frames or (Frame(None),)
        says_more = not after or any(frame.fills or frame.intent for frame in self._parse(after))
        is_clear = not any(frame.leftovers or frame.problems for frame in frames)
        return (frames or (Frame(None),)) if says_more and is_clear else None

    def _with_name(self, frame: Frame, start: _Start, dictated: DictatedName) -> Frame:
        words = " ".join(self._text.keys[start.place : dictated.end])
        again = SlotValue(CHANGE, TEXT, self._slot, words=words)
        fills = tuple(fill for fill in frame.fills if (fill.slot, fill.value) != (CHANGE, self._slot))
        name = dictated.name and (dictated.name.split("'", 1)[-1] if start.elided else dictated.name)
        may_correct = not self._asked and (dictated.spelled or start.evidence != Evidence.MARKED)
        if name and self._held and not (self._asked or self._spec.split_into):
            name = self._people.in_place(name, self._held, start.place, dictated.end)
        if name and self._held and may_correct:
            part, alike = closest_part(self._held, name)  # a last name that is put right keeps its first name
            has_initial = " " not in name and alike > 0 and self._held[part][0] == name[0]
            if (alike >= RESEMBLES or (dictated.spelled and has_initial)) and alike < 1:
                name = self._held[: part.start] + name + self._held[part.stop :]
        values = self._with_parts(name, start.place, dictated.end) if name else {}
        new = [SlotValue(slot, TEXT, value, words=words) for slot, value in values.items()] or [again]
        return replace(frame, fills=(*fills, *new), trace=(*frame.trace, f"{new[0].slot}: {start.rule}"))

    def _with_parts(self, name: str, start: int, end: int) -> dict[str, str]:
        """A part that is given alone joins the other one, if that is known."""
        if not (slots := self._spec.split_into):
            return {self._slot: name}
        expected = slots.index(self._state.expected) if self._state.expected in slots else None
        first, last = self._people.parts(name, start, end, expected)
        known = {fill.slot: str(fill.value) for fill in self._state.known}
        first, last = joined((first, last), (known.get(slots[0], ""), known.get(slots[1], "")))
        whole = last if first == last else f"{first} {last}".strip()
        parts = zip(slots, (first, last), strict=True)
        return {self._slot: whole} | {slot: part for slot, part in parts if part not in ("", known.get(slot))}

    def _signals(self, words: str) -> set[str]:
        slots = {fill.slot for fill in fills_of(self._parse(words))} - {BEYOND, CHANGE}
        return {slot for slot in slots if self._slots[slot].is_signal}
