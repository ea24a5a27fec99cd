"""Takes back any edit that could lose something the caller asked for.

A classifier trained on generated speech meets wordings that it never saw. Deleting a real condition gives a
wrong answer, which is worse than a disfluency left in, so every deletion needs a visible reason.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from pydantic import BaseModel

from callframe.domain.spans import Token
from callframe.slu.clauses.disfluencies import Disfluencies, word_set
from callframe.slu.clauses.features import REACH
from callframe.slu.clauses.labels import (
    CUE_SIGN,
    ENTITY_SIGN,
    LabelledSpeech,
    Role,
    clauses_of,
    is_value,
    texts,
)
from callframe.slu.clauses.values import ValueTokens

MIN_CLAUSE_TOKENS = 2
MIN_BEGINNING_COUNT = 4
MAX_REWORDED_TOKENS = 4
_LISTED_ROLES = (Role.FILLED_PAUSE, Role.DISCOURSE_MARKER, Role.EDITING_TERM, Role.CONJUNCTION)

Phrase = tuple[str, ...]


class EditGuard(BaseModel, frozen=True):
    values: ValueTokens
    phrases: dict[Role, frozenset[Phrase]]  # the only fillers and conjunctions
    beginnings: frozenset[Phrase]  # the only ways to begin a second clause
    false_starts: frozenset[Phrase]  # may be abandoned with nothing in their place
    doubtful_words: frozenset[str]
    meant_twice: frozenset[str]

    @classmethod
    def learn(
        cls, labelled: Sequence[LabelledSpeech], language: Disfluencies, values: ValueTokens
    ) -> "EditGuard":
        phrases: dict[Role, set[Phrase]] = {role: set() for role in _LISTED_ROLES}
        for speech in labelled:
            for role, run in _runs(speech.roles):
                if role in phrases:
                    phrases[role].add(texts(speech.tokens[run.start : run.stop]))
        later = (clause for s in labelled if len(s.sentence_ends) > 1 for clause in clauses_of(s)[1:])
        counts = Counter(texts(clause.tokens[:2]) for clause in later)
        openings = [tuple(opening.split()) for opening in language.openings]
        return cls(
            values=values,
            phrases={role: frozenset(found) for role, found in phrases.items()},
            beginnings=frozenset(
                [words for words, count in counts.items() if count >= MIN_BEGINNING_COUNT]
                + [opening[:2] for opening in openings]
                + [(word,) for word in language.question_words]
            ),
            false_starts=frozenset(o[:stop] for o in openings for stop in range(2, len(o) + 1)),
            doubtful_words=word_set(language.doubtful_terms),
            meant_twice=word_set(language.meant_twice),
        )

    def review(self, speech: LabelledSpeech) -> LabelledSpeech:
        tokens, roles = speech.tokens, list(speech.roles)
        for index, (word, again) in enumerate(pairwise(tokens)):  # too plain a stutter to leave to chance
            is_kept = roles[index] is roles[index + 1] is Role.WORD
            if is_kept and not is_value(word) and len(word.text) > 1 and self._is_stutter([word], [again]):
                roles[index] = Role.REPAIRED
        if not any(roles) and len(speech.sentence_ends) < 2:
            return speech
        runs = list(_runs(roles))
        for role, run in runs:
            if role in self.phrases and not self._is_listed(role, texts(tokens[run.start : run.stop])):
                roles[run.start : run.stop] = [Role.WORD] * len(run)
        used_terms: set[int] = set()
        for role, run in reversed(runs):  # from the right, so that each correction is already settled
            if role is Role.REPAIRED:
                term = self._reason(run, tokens, roles)
                if term is None:
                    roles[run.start : run.stop] = [Role.WORD] * len(run)
                else:
                    used_terms.update(term)
        for index, role in enumerate(roles):
            if role is Role.EDITING_TERM and index not in used_terms:
                roles[index] = Role.WORD
        return self._confirm_cuts(speech, roles)

    def _is_listed(self, role: Role, words: Phrase) -> bool:
        """Whether the words are known phrases of that role, end to end."""
        reached = {0}
        for stop in range(1, len(words) + 1):
            starts = range(max(stop - REACH, 0), stop)
            if any(start in reached and words[start:stop] in self.phrases[role] for start in starts):
                reached.add(stop)
        return len(words) in reached

    def _reason(self, run: range, tokens: Sequence[Token], roles: Sequence[Role]) -> list[int] | None:
        """The editing term that announces this repair (empty if it needs none), or None if it is unsafe."""
        slip = tokens[run.start : run.stop]
        ahead = range(run.stop, min(run.stop + 2 * REACH, len(tokens)))
        kept = [index for index in ahead if roles[index] is Role.WORD]
        if not kept:
            return None
        term = [index for index in range(run.stop, kept[0]) if roles[index] is Role.EDITING_TERM]
        following = [tokens[index] for index in kept]
        if self._is_false_start(slip, following) or (not term and self._is_stutter(slip, following)):
            return term
        has_value = any(is_value(token) for token in slip)
        if has_value and not term:
            term = self._later_term(run, ahead, tokens, roles)
        correction = [tokens[index] for index in kept if term and index > term[0]]
        if not correction:
            return None
        if tokens[term[-1]].words[-1] in self.doubtful_words:
            # "No delta no united" is a list, unless the first "no" puts something right itself.
            before = slice(max(run.start - 2, 0), run.start)
            is_list = (
                texts(tokens[before])[-1:] == texts([tokens[term[-1]]]) and Role.REPAIRED not in roles[before]
            )
            if is_list or not self._changes_entity(slip, correction):
                return None
        if has_value:
            return term if self._replaces(slip, correction) else None
        return term if len(slip) <= MAX_REWORDED_TOKENS and not is_value(correction[0]) else None

    def _later_term(
        self, run: range, ahead: range, tokens: Sequence[Token], roles: Sequence[Role]
    ) -> list[int]:
        """For "from boston to denver no from dallas". A nearer phrase of the same shape has first claim."""
        shape = texts(tokens[run.start : run.stop])
        for index in ahead:
            if roles[index] is Role.REPAIRED or texts(tokens[index : index + len(shape)]) == shape:
                break
            if roles[index] is Role.EDITING_TERM:
                return [index]
        return []

    def _changes_entity(self, slip: Sequence[Token], correction: Sequence[Token]) -> bool:
        """As "boston no dallas" does. "nonstop no connections" and "a meal sorry no meal" do not."""
        said_again = {token.words for token in correction}
        return (
            any(token.text.startswith(ENTITY_SIGN) for token in slip)
            and all(token.words in said_again for token in slip if token.text.startswith(CUE_SIGN))
            and (len(slip) > 1 or slip[0].words != correction[0].words)
        )

    def _is_stutter(self, slip: Sequence[Token], following: Sequence[Token]) -> bool:
        """The slip is the start of what follows, once or several times."""
        words = [word for token in slip for word in token.words]
        is_spelling = len(words[0]) == 1 and words[0] in self.meant_twice  # "l as in lincoln", twice
        if is_spelling or all(word in self.meant_twice for word in words):
            return False
        at = 0
        for token in slip:
            if at < len(following) and token.words == following[at].words:
                at += 1
            elif token.words == following[0].words:
                at = 1
            else:
                return False
        return True

    def _is_false_start(self, slip: Sequence[Token], following: Sequence[Token]) -> bool:
        joined = texts([*slip, following[0]])  # "can you" and "give me" are one opening
        is_carried_on = joined in self.false_starts or joined[-3:] in self.false_starts
        return texts(slip) in self.false_starts and self._begins_clause(following) and not is_carried_on

    def _begins_clause(self, tokens: Sequence[Token]) -> bool:
        return texts(tokens[:1]) in self.beginnings or texts(tokens[:2]) in self.beginnings

    def _replaces(self, slip: Sequence[Token], correction: Sequence[Token]) -> bool:
        """The correction says it all again with other values, or keeps the value and changes its marker."""
        has_marker = not is_value(slip[0])
        if has_marker and len(slip) == 2 and [slip[1].words] == [token.words for token in correction[1:2]]:
            return True
        if has_marker and texts(correction[:2]) in self.false_starts:  # "to denver no i want to go to dallas"
            return Counter(texts(slip)) <= Counter(texts(correction[:REACH]))
        is_aligned = correction[0].text == slip[0].text
        return is_aligned and Counter(texts(slip)) <= Counter(texts(correction[: len(slip) + 2]))

    def _confirm_cuts(self, speech: LabelledSpeech, roles: list[Role]) -> LabelledSpeech:
        """Keeps a cut only between clauses that could stand alone. Any other conjunction is a word."""
        kept = [index for index, role in enumerate(roles) if role is Role.WORD]
        ends = {len(roles) - 1}
        joining: set[int] = set()
        clause_start = 0
        for count in range(MIN_CLAUSE_TOKENS, len(kept) - MIN_CLAUSE_TOKENS + 1):
            gap = range(kept[count - 1], kept[count])
            first = [speech.tokens[index] for index in kept[count : count + 2]]
            if count - clause_start < MIN_CLAUSE_TOKENS or not self._begins_clause(first):
                continue
            if any(index in speech.sentence_ends or roles[index] is Role.CONJUNCTION for index in gap):
                ends.add(gap.start)
                joining.update(gap)
                clause_start = count
        for index, role in enumerate(roles):
            if role is Role.CONJUNCTION and index not in joining:
                roles[index] = Role.WORD
        return replace(speech, roles=roles, sentence_ends=frozenset(ends))


def _runs(roles: Sequence[Role]) -> Iterator[tuple[Role, range]]:
    start = 0
    for role, group in groupby(roles):
        stop = start + len(list(group))
        yield role, range(start, stop)
        start = stop
