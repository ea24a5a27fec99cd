"""Tells from the language's words alone that the default clausifier has nothing to do.

The guard lets an edit or a cut stand only for a visible reason, and most turns show none. They need not
run the cascade, nor wait for it to be trained.
"""

from collections.abc import Sequence

from callframe.domain.spans import Token, words_of
from callframe.slu.clauses.disfluencies import Disfluencies, word_set
from callframe.slu.clauses.edit_guard import MIN_CLAUSE_TOKENS
from callframe.slu.clauses.features import REACH
from callframe.slu.clauses.labels import texts


class DisfluencySigns:
    def __init__(self, language: Disfluencies) -> None:
        openings = [opening.split() for opening in language.openings]
        beginnings = {*(" ".join(words[:2]) for words in openings), *language.question_words}
        broken_off = {" ".join(words[:stop]) for words in openings for stop in range(2, len(words) + 1)}
        self._first_words = {beginning.split()[0] for beginning in beginnings}
        self._markers = frozenset(language.discourse_markers)
        self._terms = frozenset((*language.editing_terms, *language.doubtful_terms))
        self._restarts = frozenset(
            f"{slip} {beginning}"
            for slip in broken_off
            for beginning in beginnings
            if f"{slip} {beginning.split()[0]}" not in broken_off  # "can you" is carried on by "tell me"
        )
        self._longest = max(len(one.split()) for one in (*self._markers, *self._terms, *self._restarts))
        self._meant_twice = word_set(language.meant_twice)

    def of_edit(self, tokens: Sequence[Token]) -> bool:
        """A discourse marker, an editing term with something before it, a restart or a stutter."""
        said = texts(tokens)
        for start in range(len(said)):
            for stop in range(start + 1, min(start + self._longest, len(said)) + 1):
                phrase = " ".join(said[start:stop])
                if phrase in self._markers or phrase in self._restarts or (start and phrase in self._terms):
                    return True
        words = words_of(tokens)
        return any(
            words[start:again] == words[again : 2 * again - start]
            and not self._meant_twice.issuperset(words[start:again])
            for start, word in enumerate(words)
            for again in range(start + 1, min(start + 2 * REACH, len(words)))
            if words[again] == word
        )

    def of_cut(self, tokens: Sequence[Token]) -> bool:
        """A word that could begin a second request."""
        return not self._first_words.isdisjoint(texts(tokens[MIN_CLAUSE_TOKENS:]))
