"""Makes labelled speech out of fluent sentences: disfluent speech, and speech that only looks disfluent."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from callframe.domain.spans import Token
from callframe.slu.clauses.disfluencies import Disfluencies, word_set
from callframe.slu.clauses.labels import TERM, LabelledSpeech, Role, is_value, texts

Tokens = list[Token]
Marked = list[tuple[Token, Role]]

MAX_CORRECTION_DISTANCE = 5


def _marked(tokens: Sequence[Token], role: Role = Role.WORD) -> Marked:
    return [(token, role) for token in tokens]


def _word(text: str) -> Token:
    return Token(text, 0, (text,))


class DisfluencyGenerator:
    def __init__(self, sentences: Sequence[Tokens], language: Disfluencies) -> None:
        self._rng = random.Random(0)
        self._sentences = sentences
        self._markers, self._conjunctions, self._openings = (
            [[_word(word) for word in phrase.split()] for phrase in phrases]
            for phrases in (language.discourse_markers, language.conjunctions, language.openings)
        )
        self._light = word_set(language.openings)
        self._meant_twice = word_set(language.meant_twice)
        self._first_words = {phrase.split()[0] for phrase in (*language.openings, *language.question_words)}
        self._requests = [s for s in sentences if s[0].text in self._first_words and len(s) > 2] or sentences
        self._words = sorted({token.text for s in sentences for token in s if not is_value(token)} - {TERM})
        self._values: dict[str, Tokens] = defaultdict(list)
        self._leads: dict[str, Tokens] = defaultdict(list)  # the words that come before each kind
        self._between: dict[tuple[str, str], Tokens] = defaultdict(list)
        self._pairs = {pair for sentence in sentences for pair in pairwise(texts(sentence))}
        for sentence in sentences:
            self._index(sentence)

    def speech(self) -> LabelledSpeech:
        """One utterance."""
        rng = self._rng
        sentence = rng.choice(self._sentences)
        if rng.random() < 0.25:
            sentence = self._fragment(7)
        marked = self._disturb(sentence)
        ends = set()
        while rng.random() < 0.18 and len(sentence) > 1:
            is_joined = rng.random() < 0.6
            if is_joined or sentence[0].text in self._first_words:  # but "on monday what flights go" is one
                ends.add(len(marked) - 1)
            if is_joined:
                marked += _marked(rng.choice(self._conjunctions[: rng.choice((1, None))]), Role.CONJUNCTION)
            marked += self._disturb(rng.choice(self._requests), keep_start=True)
        last = len(marked) - 1
        tokens = [token for token, _ in marked]
        # Whether a term corrects anything is for the repair stage to say.
        roles = [Role.EDITING_TERM if token.text == TERM else role for token, role in marked]
        return LabelledSpeech(tokens, roles, frozenset({*ends, last}), frozenset({last}))

    def _index(self, sentence: Tokens) -> None:
        for at, token in enumerate(sentence):
            if is_value(token):
                self._values[token.text].append(token)
                if at and not is_value(sentence[at - 1]):
                    self._leads[token.text].append(sentence[at - 1])
            for context in self._contexts(sentence, at):
                self._between[context].append(token)

    def _contexts(self, sentence: Tokens, at: int) -> list[tuple[str, str]]:
        """Content words with the same neighbours, or just the same word before, can stand for each other."""
        if not at or is_value(sentence[at]) or sentence[at].text in self._light or sentence[at].text == TERM:
            return []
        before = sentence[at - 1].text
        return [(before, after) for after in ("", *texts(sentence[at + 1 : at + 2]))]

    def _disturb(self, sentence: Tokens, keep_start: bool = False) -> Marked:
        rng = self._rng
        sentence = list(sentence)
        while rng.random() < 0.45:
            self._roughen(sentence, rng.randint(min(2 * keep_start, len(sentence)), len(sentence)))
        marked = _marked(sentence)
        changes = {
            self._correct_value: 8.0,
            self._correct_earlier_value: 2.0,
            self._correct_marker: 1.0,
            self._correct_word: 3.0,
            self._repeat: 3.0,
            self._restart: 1.5,
            self._reopen: 1.5,
            self._hesitate: 2.0,
            self._mislead: 5.0,
            self._coordinate: 2.0,
        }
        count = rng.choice((0, 1, 1, 1, 2, 2))
        for change in rng.choices(list(changes), list(changes.values()), k=count):
            # A later change goes after the earlier ones, so that it never parts a slip from its correction.
            start = max((at + 1 for at, (_, role) in enumerate(marked) if role), default=0)
            rest = [token for token, _ in marked[start:]]
            if rest and not (start and change in (self._restart, self._reopen, self._mislead)):
                marked[start:] = change(rest) or marked[start:]
        return marked

    def _roughen(self, sentence: Tokens, at: int) -> None:
        """Callers say things that no example does. An odd wording alone must not look like a slip."""
        rng = self._rng
        unknown = _word(f"{rng.choice(self._words)[:2]}{rng.getrandbits(32)}")
        added = rng.choice(([unknown], [unknown], [_word(rng.choice(self._words))], self._fragment(4), []))
        neighbours = texts(sentence[max(at - 2, 0) : at + 2])
        if len(sentence) > 2 and not any(token.text in neighbours for token in added):
            sentence[at : at + rng.randint(0, 1)] = added

    def _fragment(self, longest: int) -> Tokens:
        sentence = self._rng.choice(self._sentences)
        start = self._rng.randrange(len(sentence))
        return sentence[start : start + self._rng.randint(1, longest)]

    def _value_place(self, tokens: Tokens) -> int | None:
        """Of a value, with rare kinds picked as often as common ones."""
        places: dict[str, list[int]] = defaultdict(list)
        for at, token in enumerate(tokens):
            if is_value(token):
                places[token.text].append(at)
        return self._rng.choice(self._rng.choice(list(places.values()))) if places else None

    def _other(self, value: Token) -> Token:
        return self._rng.choice(self._values[value.text])

    def _repair(self, before: Tokens, slip: Tokens, after: Tokens, *, announced: bool = True) -> Marked:
        pause = self._rng.choice(self._markers) if self._rng.random() < 0.04 else []
        return [
            *_marked(before),
            *_marked(slip, Role.REPAIRED),
            *_marked(pause, Role.DISCOURSE_MARKER),
            *_marked([_word(TERM)] * announced, Role.EDITING_TERM),
            *_marked(after),
        ]

    def _correct_value(self, tokens: Tokens) -> Marked | None:
        """to [ boston + {E no} denver ], or with words on either side said again."""
        rng = self._rng
        if (at := self._value_place(tokens)) is None:
            return None
        start = max(at - rng.choice((0, 0, 0, 1, 1, 1, 2, 3)), 0)
        stop = at + 1 + rng.choice((0, 0, 0, 0, 0, 1, 1, 2))
        slip = [*tokens[start:at], self._other(tokens[at]), *tokens[at + 1 : stop]]
        if rng.random() < 0.3:
            slip = [self._other(token) if is_value(token) else token for token in slip]
        fresh_start = rng.choice(self._openings) if start == at - 1 and rng.random() < 0.15 else []
        return self._repair(tokens[:start], slip, fresh_start + tokens[start:])

    def _correct_earlier_value(self, tokens: Tokens) -> Marked | None:
        """from boston to denver, no, from dallas: what lies between stands."""
        at = self._value_place(tokens)
        if not at or is_value(tokens[at - 1]):
            return None
        reach = range(at + 2, min(at + MAX_CORRECTION_DISTANCE + 1, len(tokens)) + 1)
        stops = [stop for stop in reach if stop == len(tokens) or is_value(tokens[stop - 1])]
        if not stops:
            return None
        stop = self._rng.choice(stops)
        between = tokens[at + 1 : stop]
        # With only a value between ("on monday morning no tuesday"), the marker need not come again.
        start = at if len(between) == 1 and self._rng.random() < 0.7 else at - 1
        if tokens[start].text in texts(between):
            return None
        correction = [*tokens[start:at], self._other(tokens[at]), *tokens[stop:]]
        return [
            *_marked(tokens[:start]),
            *_marked(tokens[start : at + 1], Role.REPAIRED),
            *self._repair(between, [], correction),
        ]

    def _correct_marker(self, tokens: Tokens) -> Marked | None:
        """[ to boston + {E no} from boston ]"""
        at = self._value_place(tokens)
        if not at or is_value(tokens[at - 1]) or not self._leads[tokens[at].text]:
            return None
        slip = [self._rng.choice(self._leads[tokens[at].text]), tokens[at]]
        return self._repair(tokens[: at - 1], slip, tokens[at - 1 :])

    def _correct_word(self, tokens: Tokens) -> Marked | None:
        """the [ flights + {E i mean} fares ] to denver"""
        rng = self._rng
        for at in rng.sample(range(len(tokens)), len(tokens)):
            known = [context for context in self._contexts(tokens, at) if context in self._between]
            drawn = rng.choices(self._between[rng.choice(known)], k=4) if known else []
            others = [word for word in drawn if word.text != tokens[at].text]
            if others:
                start = at - rng.choice((0, 1))
                slip = [*tokens[start:at], others[0], *tokens[at + 1 : at + rng.choice((1, 1, 2))]]
                return self._repair(tokens[:start], slip, tokens[start:])
        return None

    def _repeat(self, tokens: Tokens) -> Marked:
        rng = self._rng
        at = rng.choice((0, *range(len(tokens))))
        slip = tokens[at : at + rng.choice((1, 1, 1, 2, 2, 3, 4))] * rng.choice((1, 1, 1, 1, 1, 2))
        if all(word in self._meant_twice for token in slip for word in token.words):
            return _marked(tokens[:at] + slip + tokens[at:])
        return self._repair(tokens[:at], slip, tokens[at:], announced=rng.random() < 0.1)

    def _restart(self, _: Tokens) -> Marked | None:
        rng = self._rng
        opening = rng.choice(self._openings)
        slip = opening[: rng.randint(min(2, len(opening)), len(opening))]
        announced = rng.random() < 0.25
        request = rng.choice(self._requests)
        # "can you" and "show me" make one opening.
        is_fluent = not announced and (slip[-1].text, request[0].text) in self._pairs
        return None if is_fluent else self._repair([], slip, request, announced=announced)

    def _reopen(self, tokens: Tokens) -> Marked | None:
        """An opening that the examples may lack, and that is carried through."""
        rest = tokens[self._rng.randrange(len(tokens)) :]
        if rest[0].text in self._first_words:
            return None
        return _marked(self._rng.choice(self._openings) + rest)

    def _hesitate(self, tokens: Tokens) -> Marked:
        at = self._rng.choice((0, self._rng.randrange(len(tokens))))
        marker = _marked(self._rng.choice(self._markers), Role.DISCOURSE_MARKER)
        return _marked(tokens[:at]) + marker + _marked(tokens[at:])

    def _mislead(self, tokens: Tokens) -> Marked | None:
        """An editing term that corrects nothing: "to denver no stops", "no i said dallas"."""
        rng = self._rng
        ends = [at + 1 for at, token in enumerate(tokens) if is_value(token)]
        at = rng.choice((0, len(tokens), rng.randint(0, len(tokens)), *ends))
        added = rng.choice(([], [_word(rng.choice(self._words))], self._fragment(3)))
        after = added + tokens[at:]
        if rng.random() < 0.3:
            word = rng.choice(self._words)
            after = [_word(word), *self._fragment(3)] if word not in self._light else after
        if {*texts(after[:1])} & {*texts(tokens[max(at - MAX_CORRECTION_DISTANCE - 2, 0) : at])}:
            return None
        return self._repair(tokens[:at], [], after)

    def _coordinate(self, tokens: Tokens) -> Marked | None:
        """A rough copy that is meant: "to boston and to denver", "boston denver"."""
        rng = self._rng
        if (at := self._value_place(tokens)) is None:
            return None
        link = rng.choice(([], self._conjunctions[0], [_word(rng.choice(self._words))]))
        phrase = tokens[max(at - rng.choice((0, 0, 1, 2, 3, 4)), 0) : at + 1]
        copy = [self._other(token) if is_value(token) else token for token in phrase]
        if copy == phrase:
            return None
        return _marked(tokens[: at + 1] + link + copy + tokens[at + 1 :])
