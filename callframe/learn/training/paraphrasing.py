"""Learns a paraphrase from each sentence that the line gets wrong, as general as the other sentences allow.

A classifier needs many labels to outweigh the grammars, and cannot account for left-over words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq

from callframe.domain.spans import Span, Words
from callframe.learn.data.labelled import LabelledLine
from callframe.learn.evaluation.judging import Judge, JudgedReading, LabelledCase, values_of
from callframe.learn.training.rephrasing import Rephraser
from callframe.nbest import UNKNOWN_WORD
from callframe.slu.paraphrases import ENTITY, Paraphrase, Paraphrases
from callframe.slu.parser import Parser
from callframe.slu.semantics.frames import BEYOND, Frame, fills_of
from callframe.slu.semantics.patterns import is_padding

EXAMPLES = 3000
MAX_WORDS = 40  # in a sentence that is learned from; nobody says a longer one twice
MAX_PARAPHRASES = 5000
MAX_CHECKED = 300  # sentences that one paraphrase is tried on
CONTEXT = 2  # spans on each side of the words that change
MIN_KNOWN_PARTS = 4  # for a phrase of words that the grammars know to count inside a longer turn
FIXED_FOR_EACH_BROKEN = 3


def learn_paraphrases(parser: Parser, lines: Sequence[LabelledLine]) -> Paraphrases:
    judge, lexicon = Judge(parser), parser.lexicon
    labelled = [judge.read(case, case.words) for case in judge.cases(lines)]
    failed = [
        item
        for item in labelled
        if not item.is_right and len(item.case.words) <= MAX_WORDS and UNKNOWN_WORD not in item.case.words
    ]
    learned: list[Paraphrase] = []
    if failed:
        learner = _Learner(judge, labelled)
        for item in reversed(failed):  # the newest label has the last word
            if len(learned) < MAX_PARAPHRASES and (found := learner.paraphrase_for(item)):
                learned.append(found)
    return Paraphrases(lexicon, learned)


class _Learner:
    def __init__(self, judge: Judge, labelled: list[JudgedReading]) -> None:
        self._judge, self._lexicon = judge, judge.parser.lexicon
        lines = [LabelledLine("", item.text, (item.intent,)) for item in self._lexicon.examples(EXAMPLES)]
        examples = [judge.read(case, case.words) for case in judge.cases(lines)]
        self._rephraser = Rephraser(judge, [(item.case.words, item.frames) for item in examples])
        self._by_word: dict[str, list[JudgedReading]] = defaultdict(list)
        for item in (*labelled, *examples):
            for word in set(item.case.words):
                self._by_word[word].append(item)
        self._labelled = set(map(id, labelled))
        self._mended: set[int] = set()  # the ids of sentences that a paraphrase already puts right

    def paraphrase_for(self, item: JudgedReading) -> Paraphrase | None:
        if id(item) in self._mended:
            return None
        for candidate in self._candidates(item.case, item.frames):
            if candidate.words and (fixed := self._fixed_by(candidate, item)):
                self._mended |= fixed
                return candidate
        return None

    def _fixed_by(self, candidate: Paraphrase, own: JudgedReading) -> set[int]:
        """None, unless its own sentence is one and it does little harm to the others and the examples."""
        reader, fixed, broken = Paraphrases(self._lexicon, [candidate]), set[int](), 0
        containing = min((self._by_word[word] for word in candidate.words), key=len)
        changed = (
            (item, words)
            for item in (own, *containing)
            if (words := reader.read(item.case.words)) != item.case.words
        )
        for _, (item, words) in zip(range(MAX_CHECKED), changed, strict=False):
            new = self._judge.read(item.case, words)
            if item.is_right and not item.case.unservable:
                before, after = (self._judge.claims(item.case, read.frames) for read in (item, new))
                broken += before != after
            elif new.outcome < item.outcome:
                broken += 1
            elif new.is_right and not item.is_right and id(item) in self._labelled:
                fixed.add(id(item))
            if id(own) not in fixed:
                break
        return fixed if len(fixed) >= FIXED_FOR_EACH_BROKEN * broken else set()

    def _candidates(self, case: LabelledCase, frames: Sequence[Frame]) -> Iterator[Paraphrase]:
        """The more general first."""
        spans, default = self._lexicon.spans(case.words), self._judge.parser.rules.spec.default
        # Where every word is known and a keyword spoke, the label may be a slip, so it goes no further.
        overrules = not any(frame.leftovers for frame in frames) and (
            default in case.tasks or any(frame.intent not in (None, default) for frame in frames)
        )
        if case.unservable:
            leftovers = self._rephraser.leftover_places(case, frames)
            for run in self._rephraser.runs(case, frames)[:1] if not case.tasks else ():
                core = [at for at, span in enumerate(spans) if span.start in (leftovers & {*run} or run)]
                first, last = self._with_context(spans, core[0], core[-1] + 1)
                if self._is_distinctive(spans[first:last]) and leftovers:
                    yield Paraphrase(tuple(map(self._part, spans[first:last])), None)
            if not case.tasks:
                yield Paraphrase(tuple(map(self._part, spans)), None, alone=True)
        elif case.meant and self._is_faithful(case, case.meant, frames):
            yield from self._differences(spans, self._lexicon.spans(case.meant))
        else:
            for words in self._rephraser.rephrased(case, frames):
                found = self._differences(spans, self._lexicon.spans(words))
                yield from (item for item in found if item.alone or not overrules)

    def _is_faithful(self, case: LabelledCase, meant: Words, frames: Sequence[Frame]) -> bool:
        """Not if it corrects a name, drops a condition or adds what was said before: that is for one call."""
        new_frames, slots = self._judge.frames(case, meant), self._judge.parser.rules.slots
        old, new = values_of(frames), values_of(new_frames)
        said, means = self._lexicon.spans(case.words), self._lexicon.spans(meant)
        lost, brought = self._names(said) - self._names(means), self._names(means) - self._names(said)
        valued = {word for value in old for word in value.words}
        if any(valued.issuperset(name) for name in lost) or any(value.slot == BEYOND for value in old):
            return False
        if any(slots[str(value.slot)].type == "text" for value in new):
            return False
        if not self._conditions(frames) <= self._conditions(new_frames):
            return False
        if not brought:
            return True
        start, end = _shared_ends(said, means)
        only_a_name = all(self._entity(span) or is_padding(span) for span in means[start : len(means) - end])
        lacked = {problem.slot for frame in frames for problem in frame.problems}
        supplies = any(value.slot in lacked and value.words in brought for value in new)
        has_unknown_word = any(not span.meanings for span in said[start : len(said) - end])
        return case.line.checked and len(brought) == 1 and has_unknown_word and (only_a_name or supplies)

    def _conditions(self, frames: Sequence[Frame]) -> set[str]:
        """Whatever their slots, which a paraphrase may put right."""
        slots, fills = self._judge.parser.rules.slots, fills_of(frames)
        return {str(fill.plain) for fill in fills if not slots[fill.slot].is_signal}

    def _differences(self, said: list[Span], means: list[Span]) -> Iterator[Paraphrase]:
        start, end = _shared_ends(said, means)
        windows = [self._with_context(said, start, len(said) - end), (0, len(said))]
        if len(means) - end - start == 1 and self._names(means[start : len(means) - end]) - self._names(said):
            windows.insert(0, (start, len(said) - end))  # another name for something holds anywhere
        for first, last in dict.fromkeys(windows):
            if self._is_distinctive(said[first:last]):
                yield self._paraphrase(said[first:last], means[first : len(means) - len(said) + last], False)
        yield self._paraphrase(said, means, True)

    def _paraphrase(self, said: list[Span], means: list[Span], alone: bool) -> Paraphrase:
        """A name that is on both sides may be any of its kind."""
        shared = self._names(said) & self._names(means)
        places = [at for at, span in enumerate(said) if span.words in shared]
        parts: list[str | int] = []
        for span in means:
            same = [at for at in places if said[at].words == span.words]
            parts += [next((at for at in same if at not in parts), same[0])] if same else span.words
        pattern = (self._part(span) if at in parts else " ".join(span.words) for at, span in enumerate(said))
        return Paraphrase(tuple(pattern), tuple(parts), alone)

    def _with_context(self, spans: list[Span], first: int, last: int) -> tuple[int, int]:
        """Context stops short of names and their markers, which are what changes from caller to caller."""
        start, end = first, last
        while start > max(first - CONTEXT, 0) and not self._entity(spans[start - 1]):
            start -= 1
        while end < min(last + CONTEXT, len(spans)) and not any(map(self._entity, spans[end : end + 2])):
            end += 1
        return (start, end) if end - start > 1 else (max(first - 1, 0), min(last + 1, len(spans)))

    def _is_distinctive(self, spans: Sequence[Span]) -> bool:
        plain = [span for span in spans if not self._entity(span)]
        return len(plain) >= MIN_KNOWN_PARTS or any(not span.meanings for span in plain)

    def _entity(self, span: Span) -> str | None:
        entities = (name for name in span.meanings if name in self._lexicon.entities)
        return None if is_padding(span) else next(entities, None)

    def _names(self, spans: Sequence[Span]) -> set[Words]:
        return {span.words for span in spans if self._entity(span)}

    def _part(self, span: Span) -> str:
        entity = self._entity(span)
        return ENTITY + entity if entity else " ".join(span.words)


def _shared_ends(said: Sequence[Span], means: Sequence[Span]) -> tuple[int, int]:
    """How many spans the two begin with alike, and how many more they end with."""
    one, other = [span.words for span in said], [span.words for span in means]
    start = _alike(one, other)
    return start, _alike(one[start:][::-1], other[start:][::-1])


def _alike(one: Sequence[Words], other: Sequence[Words]) -> int:
    return len(list(takewhile(bool, map(eq, one, other))))
