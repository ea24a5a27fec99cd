"""Fits a turn to the table: where its words can be read in several ways, the rows decide."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from callframe.db.query.builder import Inexpressible
from callframe.db.query.claims import allergen_names
from callframe.dialog.context.state import Topic
from callframe.dialog.context.topics import slots_in, values_of, without
from callframe.dialog.lookup.answers import Answer
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.effects.registry import effect, set_frames
from callframe.dialog.rules.turn_state import TurnState, with_best_guesses
from callframe.dialog.spec import Guessable
from callframe.slu.columns.cues import NOUN, SEVERAL
from callframe.slu.columns.spec import ASKED, CHECKED, EITHER, EXTREME, PURPOSE, SOME
from callframe.slu.semantics.frames import UNKNOWN, Frame, SlotValue, ValueProblem

GUESSED = "guessed"  # the reason of a problem whose nearest value was found by meaning
MAX_PHRASES, MAX_WORDS, MAX_VALUES = 4, 4, 200

MIN_SCORE = 0.43  # of nearness in meaning, with these added:
NAMESAKES = 0.5  # if the rows with the words in their names all have the value, and few others do
REPLACING = -0.1  # if the slot has a value from an earlier turn
FLAG = -0.08  # a yes or no has no other values to be measured against
NAME = -0.03  # among many names, one is near by chance
UNANSWERED = -0.1  # if they are everyday words, and the caller passed over the question about them
LISTED = 0.05  # if they are a value of the column, for which there are no rows
LEEWAY = 0.12  # once one value is near enough, those that are almost so compete too,
USUAL = 0.25  # and gain up to this much by their share of the rows
MIN_OVERLAPPING = 20  # among so many values, some are near enough to offer in place of one with no rows


@dataclass(frozen=True)
class _Guess:
    rank: float
    words: str
    fill: SlotValue


@effect
def fit(call: TurnState, searches: Searches) -> None:
    """Gives each value to a column where it finds rows, and guesses at the words that fit none."""
    default = searches.topics.default
    if any((frame.intent or call.after.topic.task) not in (None, default) for frame in call.frames):
        return
    if call.decision == "ask_again":
        if call.reading.structure or not call.gave_values:
            return
        call.decision = "confirm"  # typed values are sure, however many other words stand around them
    with suppress(Inexpressible):
        fitter = _Fitter(call, searches)
        frame = fitter.with_purposes(fitter.with_rivals(reduce(_joined, call.frames)))
        frame = fitter.with_guesses(fitter.with_kinds(frame))
        if [frame] != call.frames:
            set_frames(call, [frame])


def _joined(earlier: Frame, later: Frame) -> Frame:
    """What was held for a yes, and what the caller went on to say, are one request."""
    return replace(
        later,
        fills=(*without(earlier.fills, slots_in(later.fills)), *later.fills),
        problems=(*earlier.problems, *later.problems),
        leftovers=(*earlier.leftovers, *later.leftovers),
    )


class _Fitter:
    def __init__(self, call: TurnState, searches: Searches) -> None:
        self._call, self._searches, self._held = call, searches, call.after.topic
        self._all_rows = Topic(searches.topics.default, table=call.topic.table)
        self._task = searches.topics.task(self._all_rows)
        self._row_slot = searches.source.builder.rules.row_slot

    def with_rivals(self, frame: Frame) -> Frame:
        """With the origin known, a bare town is the destination, unless the request is being changed."""
        changing = self._call.heard.keys() & {"follows", "amend"} or self._call.heard.get("answer") == "no"
        for place, fill in enumerate(frame.fills):
            taken = slots_in((*self._held.fills, *frame.fills))
            rivals = [rival for rival in fill.rivals if rival.slot not in taken]
            others = [one for one in frame.fills if not one.rivals or frame.fills.index(one) < place]
            earlier = values_of((*(() if changing else self._held.fills), *others), fill.slot)
            displaces = any(one != fill for one in earlier)
            if rivals and (displaces or not self._answer(frame).rows):
                swapped = (_swapped(frame, fill, rival) for rival in rivals)
                frame = next(
                    (other for other in swapped if self._answer(other).rows),
                    _swapped(frame, fill, rivals[0]) if displaces else frame,
                )
        return frame

    def with_purposes(self, frame: Frame) -> Frame:
        """What a thing is wanted for is a condition only if some row meets it."""
        purposes = [fill for fill in frame.fills if fill.standing == PURPOSE]
        if not purposes or self._answer(frame).rows:
            return replace(
                frame,
                fills=tuple(replace(one, standing="firm") if one in purposes else one for one in frame.fills),
            )
        rest = tuple(fill for fill in frame.fills if fill not in purposes)
        return replace(frame, fills=rest, leftovers=(*frame.leftovers, *(fill.words for fill in purposes)))

    def with_kinds(self, frame: Frame) -> Frame:
        """In "snow tires" and "the cheapest bouquet", a word that only one name has may be a kind of row."""
        heard, slots = self._call.reading.fills, slots_in(frame.fills)
        is_plural = any((fill.slot, fill.value) == (NOUN, SEVERAL) for fill in heard)
        names = [fill for fill in frame.fills if fill.slot == self._row_slot]
        if len(names) != 1 or EITHER in slots or not (is_plural or EXTREME in slots):
            return frame
        name = names[0]
        is_one_word = name.kind == self._task.name_parts and " " not in name.words
        if not is_one_word or name not in heard or name.negated or name.standing != "firm":
            return frame
        is_alone = len(self._searches.answers(replace(self._all_rows, fills=(name,)))[0].rows) == 1
        return _swapped(frame, name, replace(name, standing="guess")) if is_alone else frame

    def with_guesses(self, frame: Frame) -> Frame:
        """A guess that the caller has not said yes to is made again, among the rows that are now left."""
        agreed = self._call.heard.get("answer") == "yes" and self._call.before.pending
        heard = self._call.reading.fills
        loose = [fill for fill in frame.fills if fill.standing != "firm" and (fill in heard or not agreed)]
        unknown = [problem for problem in frame.problems if problem.reason == UNKNOWN]
        firm = replace(frame, fills=tuple(fill for fill in frame.fills if fill not in loose), problems=())
        phrases = [*frame.leftovers, *(item.words for item in unknown)]
        # "Which room is Ruth in" is about a row of that name, and not about the sort of row that it is.
        is_of_a_row = (
            not slots_in(frame.fills).isdisjoint((ASKED, CHECKED)) and "wish" not in self._call.heard
        )
        names = [fill for fill in loose if fill.slot == self._row_slot and fill.standing == "loose"]
        kept = names if is_of_a_row and names and self._answer(frame).rows else []
        phrases += [fill.words for fill in loose if fill.kind != "number" and fill not in kept]
        made: list[_Guess] = []
        for guess in sorted(self._guesses(firm, phrases), key=lambda guess: -guess.rank):
            if all(guess.words != other.words and guess.fill.slot != other.fill.slot for other in made):
                made.append(guess)
        placed = {guess.words for guess in made}
        fitted = replace(
            firm,
            fills=tuple(fill for fill in firm.fills if fill.slot != ASKED or not made),
            problems=(
                *(item for item in frame.problems if item not in unknown or item.words not in placed),
                *(_as_problem(guess.fill) for guess in made),
            ),
            leftovers=tuple(words for words in frame.leftovers if words not in placed),
            unrelated=frame.unrelated and not (made and self._held.task),
        )
        for fill in (fill for fill in loose if fill.words not in placed):
            fitted = self._with_loose(fitted, fill, fill in heard)
        return self._with_catch_all(fitted) or (fitted if fitted.problems else self._with_nearest(fitted))

    def _with_loose(self, frame: Frame, fill: SlotValue, is_new: bool) -> Frame:
        """With no better reading it stands. In a wish, or as a guess, it must find rows and get a yes."""
        kept = replace(frame, fills=(*frame.fills, fill))
        # "A pizza restaurant" may be a sort of row, if the table has sorts. A whole name is seldom one.
        is_sort = fill.kind == self._task.name_parts and self._task.guess and "noun" in self._call.heard
        is_wished = fill.slot == self._row_slot and (is_sort or "wish" in self._call.heard)
        is_wished = is_wished and not (fill.kind != self._task.name_parts and ASKED in slots_in(frame.fills))
        if fill.standing == "loose" and not is_wished:
            return kept
        in_passing = not is_new and fill.kind != "number" and self._is_everyday(fill.words)
        if in_passing or any(item.slot == fill.slot for item in frame.problems):
            return frame
        if not self._answer(kept).rows:
            return replace(frame, leftovers=(*frame.leftovers, fill.words))
        return replace(frame, problems=(*frame.problems, _as_problem(replace(fill, standing="guess"))))

    def _with_catch_all(self, frame: Frame) -> Frame | None:
        """A row for "Any phone" may hold for the phone that was named. Only the caller can say."""
        for slot, column in self._task.guess.items():
            given = values_of(frame.fills, slot) or values_of(self._held.fills, slot)
            unknown = [item for item in frame.problems if (item.slot, item.reason) == (slot, UNKNOWN)]
            if not column.catch_alls or len(frame.problems) > len(unknown) or not (given or unknown):
                continue
            rest = replace(frame, fills=without(frame.fills, [slot]), problems=())
            # It takes another condition to say that the catch-all is what the caller is after.
            has_more = any(
                one.slot in self._task.guess for one in without((*self._held.fills, *frame.fills), [slot])
            )
            if has_more and (unknown or not self._answer(frame).rows):
                words = unknown[0].words if unknown else given[0].words or str(given[0].value)
                for value in column.catch_alls:
                    fill = SlotValue(slot, column.kind, value, words=words, standing="guess")
                    if self._answer(replace(rest, fills=(*rest.fills, fill))).rows:
                        return replace(rest, problems=(_as_problem(fill),))
        return None

    def _with_nearest(self, frame: Frame) -> Frame:
        """With no sushi bar in town, it offers a Japanese restaurant."""
        for slot in (slot for slot, column in self._task.guess.items() if column.values >= MIN_OVERLAPPING):
            if slot == self._row_slot:
                continue
            given = values_of(frame.fills, slot) or values_of(self._held.fills, slot)
            if len(given) == 1 and not self._answer(frame).rows:
                rest = replace(frame, fills=without(frame.fills, [slot]))
                near = self._in_column(rest, slot, given[0].words or str(given[0].value), LISTED)
                if best := max(near, key=lambda guess: guess.rank, default=None):
                    return replace(rest, problems=(_as_problem(best.fill),))
        return frame

    def _guesses(self, frame: Frame, phrases: Sequence[str]) -> Iterator[_Guess]:
        short = [words for words in dict.fromkeys(phrases) if len(words.split()) <= MAX_WORDS]
        short = [
            words for words in short if words.removesuffix("s") not in allergen_names()
        ]  # too grave to guess at
        passed_over = {fill.words for earlier in self._call.before.pending for fill in earlier.fills}
        # Of one row that is named, a word may ask for a yes or a no, but it is no sort of row to look for.
        is_one_row = (
            short and values_of(frame.fills, self._row_slot or "") and len(self._answer(frame).rows) == 1
        )
        slots = [slot for slot, column in self._task.guess.items() if column.kind == SOME or not is_one_row]
        for words in short[:MAX_PHRASES]:
            extra = UNANSWERED * (words in passed_over and self._is_everyday(words))
            for slot in (slot for slot in slots if slot not in slots_in(frame.fills)):
                yield from self._in_column(
                    frame, slot, words, extra + REPLACING * (slot in slots_in(self._held.fills))
                )

    def _is_everyday(self, words: str) -> bool:
        return bool(self._searches.guesser and self._searches.guesser.is_everyday(words))

    def _in_column(self, frame: Frame, slot: str, words: str, extra: float) -> Iterator[_Guess]:
        """Each value that is near enough, and would find rows."""
        column, guesser = self._task.guess[slot], self._searches.guesser
        if guesser is None:
            return
        is_flag = column.kind == SOME
        shares = {column.label: 0.0} if is_flag else _shares(self._answer(frame, slot), column)
        namesakes = {} if is_flag or slot == self._row_slot else self._namesakes(words, column)
        if not (values := list(shares)[:MAX_VALUES]):
            return
        nearness = zip(values, guesser.nearness(words, values, self._task.noun), strict=True)
        scores = {
            value: near
            + extra
            + FLAG * is_flag
            + NAME * (slot == self._row_slot)
            + NAMESAKES * namesakes.get(value, 0)
            for value, near in nearness
        }
        if max(scores.values()) < MIN_SCORE:
            return
        for value in (value for value in values if scores[value] >= MIN_SCORE - LEEWAY * (not is_flag)):
            fill = SlotValue(slot, column.kind, SOME if is_flag else value, words=words, standing="guess")
            yield _Guess(scores[value] + USUAL * shares[value], words, fill)

    def _namesakes(self, words: str, column: Guessable) -> dict[str, float]:
        """Rows with "pizza" in their names are mostly Italian."""
        slot, kind = self._row_slot, self._task.name_parts
        if not slot or not kind:
            return {}
        fills = (SlotValue(slot, kind, words),)
        alone = replace(self._all_rows, fills=fills)
        shares = _shares(self._searches.answers(alone)[0], column, unseen=1)
        usual = _shares(self._searches.answers(replace(alone, fills=()))[0], column) if shares else {}
        return {value: max(share - usual[value], 0) for value, share in shares.items()}

    def _answer(self, frame: Frame, *open_slots: str) -> Answer:
        """To the request as it would be with this frame, less what is asked of its rows."""
        searches = self._searches
        topic = searches.topics.merged(self._held, with_best_guesses(frame))
        left_out = [slot for slot in (*searches.spec.passing, *open_slots) if slot != EITHER]
        return searches.answers(replace(topic, fills=without(topic.fills, left_out)))[0]


def _shares(answer: Answer, column: Guessable, unseen: int = 0) -> dict[str, float]:
    """Each value's share of the rows, the largest first."""
    counts: Counter[str] = Counter()
    for cell, count in answer.tally(column.column).items():
        for value in str(cell or "").split(column.separator) if column.separator else [str(cell or "")]:
            counts[value] += count * bool(value)
    return {value: count / (counts.total() + unseen) for value, count in counts.most_common() if count}


def _swapped(frame: Frame, fill: SlotValue, rival: SlotValue) -> Frame:
    return replace(frame, fills=tuple(rival if one is fill else one for one in frame.fills))


def _as_problem(guess: SlotValue) -> ValueProblem:
    return ValueProblem(guess.slot, GUESSED, guess.words, (guess,))
