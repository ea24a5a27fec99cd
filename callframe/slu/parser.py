"""One word string to its frames: concepts, clauses, then the case grammar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Span, Token
from callframe.slu.columns.names import RowNameReader, SpanFinder
from callframe.slu.contacts.finding import Contacts
from callframe.slu.dictation.finding import Dictation
from callframe.slu.frames.filling import FrameFiller
from callframe.slu.frames.resolution import resolve
from callframe.slu.frames.rules import FrameRules
from callframe.slu.frames.second_request import second_request
from callframe.slu.frames.selection import FrameChoice, apply_subframes, choose_frame
from callframe.slu.frames.swaps import Swaps, with_bounds_of_slips
from callframe.slu.models import Models
from callframe.slu.semantics.dialog_state import DialogState
from callframe.slu.semantics.frames import Frame, fills_of
from callframe.slu.semantics.mentions import NOT
from callframe.slu.tables.in_hand import in_hand
from callframe.slu.tables.reading import of_table
from callframe.slu.tables.spec import UNSERVED
from callframe.slu.talk.separation import TalkSeparator
from callframe.slu.times import read_periods

MAX_FRAMES = 3
MIN_INTENT_CONFIDENCE = 0.8  # the classifier names the frame only when keywords do not, and it is this sure
MIN_TAG_CONFIDENCE = 0.7
MIN_TAGGED_SENTENCES = 200  # a tagger that learned from fewer sentences is sure of much that is wrong


@dataclass(frozen=True)
class Parse:
    """The frames, and each stage on the way to them."""

    words: tuple[str, ...]
    spans: tuple[Span, ...]
    clauses: tuple[tuple[Token, ...], ...]
    edited_out: tuple[Token, ...]
    frames: tuple[Frame, ...]


@dataclass(frozen=True)
class _Request:
    spans: list[Span]
    choice: FrameChoice | None


class Parser:
    def __init__(
        self, lexicon: Lexicon, rules: FrameRules, models: Models, talk: TalkSeparator | None = None
    ) -> None:
        """Training leaves `talk` out, so that it sees every word that fits no slot."""
        self._talk = talk
        self.lexicon, self.rules, self.models = lexicon, rules, models
        self._periods = read_periods(lexicon.folder)
        self._dictation = Dictation(lexicon, rules)
        self.contacts = Contacts(lexicon, self._dictation)
        self._swaps = Swaps(rules.slots, lexicon.words)
        self._form_words = rules.form_words
        self._plain_spans = lexicon.finder_without(self._form_words)
        self._names = RowNameReader(rules.spec.columns, rules.everyday, lexicon.spans)

    def load(self) -> None:
        """Loads now what the first turn that is not plain would wait for."""
        self.models.load()
        if self._talk:
            self._talk.load()

    def words(self, text: str) -> tuple[str, ...]:
        """Normalised, and with any wording that labels have taught read as what it means."""
        return self.models.paraphrases.read(self.lexicon.words(text))

    def parse(self, words: tuple[str, ...], state: DialogState, text: str | None = None) -> Parse:
        """`text` is what the words were made from. A name is taken from it as it was written."""
        parse, text = self._parse(words, state), " ".join(words) if text is None else text
        if frames := self.contacts.frames(text, parse.frames, state, self._beside_contact):
            return replace(parse, frames=frames)
        frames = self._dictation.frames(
            text,
            parse.spans,
            parse.frames,
            state,
            lambda rest: self._parse(self.words(rest), state).frames,
        )
        is_unserved = any(fill.slot == UNSERVED for fill in fills_of(frames))
        if self._talk and frames == parse.frames and not is_unserved:  # a dictated name is no talk
            frames = self._talk.frames(
                text, words, parse.spans, frames, state, lambda rest: self._parse(rest, state).frames
            )
        return replace(parse, frames=frames)

    def _beside_contact(self, text: str, state: DialogState) -> tuple[Frame, ...]:
        return self.parse(self.words(text), state, text).frames

    def _parse(self, words: tuple[str, ...], state: DialogState) -> Parse:
        """A turn that is for no form is read as it would be on a line with none."""
        parse = self._parse_by(self.lexicon.spans, words, state)
        has_form_words = any(not self._form_words.isdisjoint(span.meanings) for span in parse.spans)
        is_for_form = self._is_for_form(parse, state)
        if not has_form_words or (is_for_form and not any(frame.leftovers for frame in parse.frames)):
            return parse
        plain = self._parse_by(self._plain_spans, words, state)
        if self._is_for_form(plain, state) or (is_for_form and self._holds(parse, plain, state)):
            return parse
        return plain

    def _holds(self, parse: Parse, plain: Parse, state: DialogState) -> bool:
        """Whether a form keeps a turn that it does not explain in full."""
        if not any(frame.intent or frame.fills for frame in parse.frames):
            return self._dictation.is_led_up_to(parse.spans, self.rules.task(state))  # a name is read later
        # An item's name opens an order, but in "the calories in a muffin" it is only asked about.
        specs = (self.rules.spec.frames[frame.intent] for frame in parse.frames if frame.intent)
        opens_order = not self.rules.is_sticky(state.task) and any(spec.items for spec in specs)
        return not opens_order or any(frame.leftovers or frame.problems for frame in plain.frames)

    def _is_for_form(self, parse: Parse, state: DialogState) -> bool:
        intents = [frame.intent for frame in parse.frames if frame.intent] or [self.rules.task(state)]
        return any(map(self.rules.is_sticky, intents))

    def _parse_by(self, find: SpanFinder, words: tuple[str, ...], state: DialogState) -> Parse:
        spans = find(words)
        clauses = self.models.clauses(self.lexicon.tokens(spans), cuts_matter=len(self.rules.cases) > 1)
        edits = (removal.token for clause in clauses for removal in clause.removed)
        removed = tuple(token for token in edits if not _is_part_of_value(token, spans))
        if any(_denies_held_value(token, spans, state) for token in removed):
            removed = ()
        gone = {token.start for token in removed}
        whole = (
            range(one.start, one.end) for one in spans if not self.rules.unedited.isdisjoint(one.meanings)
        )
        if gone and any(0 < len(gone.intersection(places)) < len(places) for places in whole):
            removed = ()
        kept = self._names.read(self._without(removed, words, spans, find))
        starts = [clause.tokens[0].start for clause in clauses[1:] if clause.tokens]
        requests = self._requests(apply_subframes(kept, self.rules), starts, state)
        frames: list[Frame] = []
        for request in requests:
            frames += self._frames(request, state)
            state = replace(state, task=frames[-1].intent or state.task, expected=None)
        return Parse(words, tuple(spans), tuple(tuple(c.tokens) for c in clauses), removed, tuple(frames))

    def _without(
        self, removed: Sequence[Token], words: tuple[str, ...], spans: list[Span], find: SpanFinder
    ) -> list[Span]:
        """The concepts of what is left after edits, at their first positions."""
        gone = {token.start + offset for token in removed for offset in range(len(token.words))}
        if not gone:
            return spans
        places = [place for place in range(len(words)) if place not in gone]
        fluent = find([words[place] for place in places])
        kept = [replace(span, start=places[span.start]) for span in fluent]
        return with_bounds_of_slips(kept, [span for span in spans if span.start in gone])

    def _requests(self, spans: list[Span], starts: list[int], state: DialogState) -> list[_Request]:
        """Clauses are joined again unless each asks for something of its own."""
        cuts = sorted({sum(span.start < start for span in spans) for start in starts} - {0, len(spans)})
        requests: list[_Request] = []
        for first, last in pairwise([0, *cuts, len(spans)]):
            clause = _Request(spans[first:last], choose_frame(spans[first:last], self.rules))
            if requests and (
                len(requests) == MAX_FRAMES or not self._stand_apart(requests[-1], clause, state)
            ):
                clause = self._joined(requests.pop(), clause)
            requests.append(clause)
        return requests

    def _stand_apart(self, first: _Request, second: _Request, state: DialogState) -> bool:
        if not first.choice or not second.choice or first.choice.intent == second.choice.intent:
            return False
        first_cases, second_cases = (
            {case.slot for case in self.rules.cases[choice.intent]}
            for choice in (first.choice, second.choice)
        )
        # "I am flying to Denver, how much is it" is one question, and so is "fares and which flights".
        same_subject = self.rules.spec.default in (first.choice.intent, second.choice.intent) and bool(
            first_cases & second_cases & set(self.rules.spec.new_frame_on)
        )
        return not same_subject

    def _joined(self, first: _Request, second: _Request) -> _Request:
        spans = first.spans + second.spans
        choice = choose_frame(spans, self.rules)
        asks_more = second.choice and second.choice.intent != self.rules.spec.default
        if second.choice and asks_more and (not choice or choice.intent == self.rules.spec.default):
            shifted = tuple(len(first.spans) + position for position in second.choice.keywords)
            choice = replace(second.choice, keywords=shifted)
        return _Request(spans, choice)

    def _frames(self, request: _Request, state: DialogState, room: int = MAX_FRAMES) -> list[Frame]:
        intent, why = self._intent(request, state)
        if state.task and self.rules.is_sticky(state.task) and intent != state.task:
            request, intent = self._kept_or_let_go(request, intent, state.task, state.expected)
        held = in_hand(self.rules.schema, state, request.spans)
        filler = FrameFiller(request.spans, intent or self.rules.task(state), self.rules, held)
        filler.used.update(request.choice.keywords if request.choice else ())
        # The tagger knows nothing of the dialog, so it has no say on an answer or a follow-up.
        stands_alone = intent and not state.expected
        filler.fill(state.expected, self._tagged(request.spans) if stands_alone else ())
        if room > 1 and (cut := second_request(filler, request.choice, self.rules)):
            head, tail = request.spans[:cut], request.spans[cut:]
            frames = self._frames(_Request(head, choose_frame(head, self.rules)), state, 1)
            later = replace(state, task=frames[0].intent or state.task, expected=None)
            others = self._frames(_Request(tail, choose_frame(tail, self.rules)), later, room - 1)
            return frames + [replace(frame, intent=frame.intent or frames[0].intent) for frame in others]
        self._swaps.apply(filler, state)
        if filler.table != state.table:
            state = replace(state, known=())
        resolved = resolve(filler.mentions, self.rules.slots, self._periods, self._afresh(filler, state))
        last = request.spans[-1].meanings if request.spans else {}
        dangles = len(request.spans) - 1 not in filler.used and not self.rules.dangling.isdisjoint(last)
        frame = Frame(
            intent,
            tuple(resolved.fills),
            tuple(resolved.problems),
            (*filler.leftovers(), *resolved.displaced),
            dangles,
            (*why, *(f"{item.slot}: {item.rule}" for item in filler.mentions)),
            tuple(item.slot for item in filler.mentions if item.guessed),
        )
        schema = self.rules.schema
        return [of_table(frame, schema, filler.table, filler.mentions) if schema and filler.table else frame]

    def _kept_or_let_go(
        self, request: _Request, intent: str | None, task: str, expected: str | None
    ) -> tuple[_Request, str | None]:
        """In a sticky frame, what explains the words decides, and not their keyword or the lack of one."""
        own = FrameFiller(request.spans, task, self.rules)
        own.fill(expected)
        slots = {mention.slot for mention in own.mentions} - {"pick"}
        if slots and not own.leftovers():
            return _Request(request.spans, None), None
        if intent or not own.leftovers() or not all(map(self.rules.is_signal, slots)):
            return request, intent
        other = FrameFiller(request.spans, self.rules.spec.default, self.rules)
        other.fill(None)
        has_values = not all(self.rules.is_signal(mention.slot) for mention in other.mentions)
        return request, self.rules.spec.default if has_values and not other.leftovers() else None

    def _afresh(self, filler: FrameFiller, state: DialogState) -> DialogState:
        """A new request's days do not count from those of the last."""
        subject = set(self.rules.spec.new_frame_on)
        mentioned, held = {item.slot for item in filler.mentions}, {fill.slot for fill in state.known}
        counting = [self.rules.slots[slot].after for slot in mentioned]
        if not subject or not subject <= mentioned & held:
            return state
        known = (fill for fill in state.known if fill.slot in mentioned or fill.slot not in counting)
        return replace(state, known=tuple(known))

    def _intent(self, request: _Request, state: DialogState) -> tuple[str | None, list[str]]:
        if request.choice:
            return request.choice.intent, [f"{request.choice.intent}: {request.choice.rule}"]
        if state.task and request.spans and request.spans[0].meanings.keys() & {NOT, "no"}:
            return None, []  # it amends the request in hand, of which the classifier knows nothing
        others = {one for one in self.rules.cases if not self.rules.is_sticky(one)} - {
            self.rules.spec.default
        }
        if not others:
            return None, []
        scores = self.models.intents.scores(self._tokens(request.spans))
        best = max(scores, key=lambda intent: scores[intent])
        if best in others and scores[best] >= MIN_INTENT_CONFIDENCE:
            return best, [f"{best}: classifier"]
        return None, []

    def _tagged(self, spans: list[Span]) -> list[tuple[str, int]]:
        if self.models.tagger is None or self.models.tagger.sentences < MIN_TAGGED_SENTENCES:
            return []
        tags, slots = self.models.tagger.tag(self._tokens(spans)), self.rules.slot_of_tag
        known = (tag for tag in tags if tag.label in slots and tag.confidence >= MIN_TAG_CONFIDENCE)
        return [(slots[tag.label], tag.start) for tag in known]

    def _tokens(self, spans: list[Span]) -> list[Token]:
        """Tokens of the words themselves, since classifiers know nothing of sub-frames."""
        places = [span.start + offset for span in spans for offset in range(len(span.words))]
        tokens = self.lexicon.tokens(self.lexicon.spans([word for span in spans for word in span.words]))
        return [replace(token, start=places[token.start]) for token in tokens]


def _denies_held_value(token: Token, spans: Sequence[Span], state: DialogState) -> bool:
    """In "not Atlanta, sorry, Boston" Atlanta is no slip of the tongue, if the request has it."""
    held = [tuple(fill.words.split()) for fill in state.known if not fill.negated]
    return token.words in held and any(NOT in span.meanings and span.end == token.start for span in spans)


def _is_part_of_value(token: Token, spans: Sequence[Span]) -> bool:
    """What a grammar has read as one value is no repair: "one adult and one child"."""
    around = (span for span in spans if span.start <= token.start < span.end and span.words != token.words)
    return any(isinstance(value, dict) for span in around for value in span.meanings.values())
