"""What the cascade says about each token, and the clauses that follow from it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from callframe.domain.spans import Token

ENTITY_SIGN, CUE_SIGN = "$", "#"
TERM = "<term>"  # stands for any editing term


class Role(IntEnum):
    WORD = 0
    FILLED_PAUSE = 1
    DISCOURSE_MARKER = 2
    EDITING_TERM = 3
    REPAIRED = 4  # repeated, replaced or abandoned: what comes before the `+` of a repair
    CONJUNCTION = 5


@dataclass(frozen=True)
class LabelledSpeech:
    """A stretch of one person's speech. `sentence_ends` and `turn_ends` hold the indexes of last tokens."""

    tokens: Sequence[Token]
    roles: Sequence[Role]
    sentence_ends: frozenset[int]
    turn_ends: frozenset[int]


@dataclass(frozen=True)
class Removed:
    token: Token
    role: Role

    @property
    def why(self) -> str:
        return self.role.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...]
    removed: tuple[Removed, ...] = ()
    conjunction: tuple[Token, ...] = ()  # what joined it to the clause before


def is_value(token: Token) -> bool:
    return token.text.startswith((ENTITY_SIGN, CUE_SIGN))


def texts(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


def regrouped(speech: LabelledSpeech, tokens: Sequence[Token]) -> LabelledSpeech:
    """The same labels on another division of the same words. A token takes the role of its last word."""
    old_starts, new_starts = ([token.start for token in each] for each in (speech.tokens, tokens))

    def holder(starts: list[int], token: Token) -> int:
        return max(bisect_left(starts, token.start + len(token.words)) - 1, 0)

    sentence_ends, turn_ends = (
        frozenset(holder(new_starts, speech.tokens[end]) for end in ends if tokens)
        for ends in (speech.sentence_ends, speech.turn_ends)
    )
    return LabelledSpeech(
        tokens, [speech.roles[holder(old_starts, t)] for t in tokens], sentence_ends, turn_ends
    )


def clauses_of(speech: LabelledSpeech) -> list[Clause]:
    """Deletes the edits, and cuts at sentence ends and conjunctions. Every token is in exactly one clause.

    What has no word after it is among the last clause's `removed`. With no word at all there is no clause.
    """
    clauses: list[Clause] = []
    kept: list[Token] = []
    removed: list[Removed] = []
    conjunction: list[Token] = []
    for index, (token, role) in enumerate(zip(speech.tokens, speech.roles, strict=True)):
        if kept and (role is Role.CONJUNCTION or index - 1 in speech.sentence_ends):
            clauses.append(Clause(tuple(kept), tuple(removed), tuple(conjunction)))
            kept, removed, conjunction = [], [], []
        if role is Role.WORD:
            kept.append(token)
        elif role is Role.CONJUNCTION:
            conjunction.append(token)
        else:
            removed.append(Removed(token, role))
    if kept:
        clauses.append(Clause(tuple(kept), tuple(removed), tuple(conjunction)))
    elif clauses:
        last = clauses.pop()
        dangling = [Removed(token, Role.CONJUNCTION) for token in conjunction]
        clauses.append(Clause(last.tokens, (*last.removed, *removed, *dangling), last.conjunction))
    return clauses
