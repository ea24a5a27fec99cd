"""One n-best list from two recognisers. Each hypothesis says which of them vouch for it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice

from rapidfuzz.distance import Levenshtein

from callframe.asr.signs import KNOWN_NAME_ODDS
from callframe.asr.whisper.listener import OWN_WORDS, Hearing, WhisperListener
from callframe.domain.dictionary import dictionary_words, known_names
from callframe.domain.lexicon import Lexicon
from callframe.domain.spans import Words
from callframe.expectation import Expectation
from callframe.hearing.recombination import UNHEARD_COST, Candidate, cost_beside, recombined
from callframe.nbest import Hypothesis, with_posteriors
from callframe.slu.confidence.lattice import MAX_PATHS, LatticePath

VOSK, WHISPER = "vosk", "whisper"

# Costs are negative natural logs, beside Whisper's own.
DOMAIN_WEIGHT = 0.3  # of the domain's trigram
USUAL_COST = 0.6  # of a sound in it, which is allowed for, or the shortest sentence would win
VOSK_WEIGHT = 0.4  # of Vosk's score, which has a trigram in it already
NAME_WEIGHT = 0.25  # the same for a person's name, which Vosk may well lack
GUESSED_COST, SURE_COST = 0.3, 2.5  # of each sound that differs from a word of Whisper's
UNSCORED = 0.2  # the probability of a word that only its alternatives have
SCORE_SHARE = 0.3  # of Whisper's say that is its score of the text. The rest goes by sounds
NEARLY_AS_GOOD = 2.0  # a recogniser vouches for what it finds within this of its own best
SAME_SOUND = 1  # sounds in a sentence that may differ by its spelling alone
OUT_OF_REACH = 5.0  # a candidate that trails by more is not worth scoring
OTHERS_COST = 7.0  # of hypotheses that are kept only as alternatives
MOST_SCORED = 3


def combined(
    first: Sequence[Hypothesis],
    hearing: Hearing,
    expected: Expectation | None,
    whisper: WhisperListener,
    lexicon: Lexicon,
) -> tuple[Hypothesis, ...]:
    """Best first. Where Whisper heard no speech, Vosk's words stand with nobody else behind them."""
    vosk = [replace(first[0], heard_by=(VOSK,)), *first[1:]]
    if not hearing.hypotheses:
        return tuple(vosk)
    judge = _Judge(hearing, whisper, lexicon)
    own = Hypothesis(" ".join(judge.own), heard_by=(WHISPER,))
    if expected and expected.kind == "text":
        return _merged([replace(own, text=hearing.transcripts[0].text)], _behind(vosk, OTHERS_COST))
    best = judge.best_names(first) if expected and expected.kind in OWN_WORDS else judge.best_of(first)
    return _merged(best, _behind([own, *vosk], OTHERS_COST))


class _Judge:
    """Weighs sentences against one utterance."""

    def __init__(self, hearing: Hearing, whisper: WhisperListener, lexicon: Lexicon) -> None:
        self._hearing, self._lexicon, self._weigh = hearing, lexicon, whisper.matcher().weigher()
        self._written = [
            (lexicon.spoken(whisper.as_typed(one.text)), one.log_probability) for one in hearing.transcripts
        ]
        self.own = self._written[0][0]
        self._loss = cache(self._scored_loss)

    def best_of(self, first: Sequence[Hypothesis]) -> list[Hypothesis]:
        """The few recombinations that could win, no two with the same meaning."""
        if self._weigh(best := tuple(first[0].text.split()))[1] == self._weigh(self.own)[1]:
            return self._hypotheses([Candidate(best, 0)], [0.0])  # the two heard the same sounds
        ranked = recombined(first, self._hearing.hypotheses, self._rough_cost)
        distinct: dict[object, Candidate] = {}
        for one in ranked:
            if self._rough_cost(one) > self._rough_cost(ranked[0]) + OUT_OF_REACH:
                break
            distinct.setdefault(self._meaning(one.words), one)
        chosen = list(islice(distinct.values(), MOST_SCORED))
        if chosen[0].cost <= NEARLY_AS_GOOD and self._meaning(chosen[0].words) == self._meaning(self.own):
            del chosen[1:]  # they agree, so no score is needed
        return self._hypotheses(chosen, [self._cost(one) for one in chosen] if chosen[1:] else [0.0])

    def best_names(self, first: Sequence[Hypothesis]) -> list[Hypothesis]:
        """The domain's trigram knows no callers, so each recogniser's best few are scored as they are."""
        gaps = {heard: UNHEARD_COST for heard, _ in self._written[:MOST_SCORED] if heard}
        for rank, one in enumerate(first):
            if (words := tuple(one.text.split())) and (rank < MOST_SCORED or words in gaps):
                gaps[words] = cost_beside(first[0], one)
        chosen = [Candidate(words, gap) for words, gap in gaps.items()]
        return self._hypotheses(
            chosen,
            [
                self._loss(one.words) + NAME_WEIGHT * one.cost + self._name_cost(one.words[-1])
                for one in chosen
            ],
        )

    def _name_cost(self, word: str) -> float:
        """In noise Whisper writes "pumpkin" for Thompson."""
        if any(word in names for names in known_names()):
            return -KNOWN_NAME_ODDS
        return KNOWN_NAME_ODDS * (word in dictionary_words(self._lexicon.folder.language))

    def _hypotheses(self, chosen: Sequence[Candidate], costs: Sequence[float]) -> list[Hypothesis]:
        return [
            Hypothesis(" ".join(one.words), min(costs) - cost, heard_by=self._witnesses(one))
            for one, cost in zip(chosen, costs, strict=True)
        ]

    def _witnesses(self, one: Candidate) -> tuple[str, ...]:
        """Whisper's scores favour famous names, so it vouches only for what it wrote, in any spelling."""
        apart = Levenshtein.distance(self._weigh(one.words)[1], self._weigh(self.own)[1])
        by_whisper = apart <= SAME_SOUND or self._meaning(one.words) == self._meaning(self.own)
        return (VOSK,) * (one.cost <= NEARLY_AS_GOOD) + (WHISPER,) * by_whisper

    def _rough_cost(self, one: Candidate) -> float:
        cost, sounds = self._weigh(one.words)
        unusual = cost - USUAL_COST * len(sounds)
        return DOMAIN_WEIGHT * unusual + VOSK_WEIGHT * one.cost + self._distance(one.words)

    def _cost(self, one: Candidate) -> float:
        return self._rough_cost(one) + SCORE_SHARE * (self._loss(one.words) - self._distance(one.words))

    def _distance(self, words: Words) -> float:
        """What Whisper may be expected to make of the words, beside its best, going by their sounds."""
        sounds, best = self._weigh(words)[1], self._written[0][1]
        return min(self._edit_cost(heard, sounds) + best - log for heard, log in self._written)

    def _edit_cost(self, heard: Words, sounds: str) -> float:
        costs = [
            GUESSED_COST + (SURE_COST - GUESSED_COST) * self._probabilities.get(word, UNSCORED)
            for word in heard
            for _ in self._weigh((word,))[1]
        ]
        costs += costs[-1:] or [SURE_COST]
        return sum(
            min(costs[edit.src_pos], costs[edit.src_pos - (edit.tag == "insert")])
            for edit in Levenshtein.editops(self._weigh(heard)[1], sounds)
        )

    @cached_property
    def _probabilities(self) -> dict[str, float]:
        hearing = self._hearing
        if not hearing.encoding or not hearing.encoding.can_score:
            return {}
        scored = hearing.encoding.word_probabilities(hearing.transcripts[0].text)
        return {word: share for written, share in scored for word in self._lexicon.spoken(written)}

    def _scored_loss(self, words: Words) -> float:
        """What Whisper does make of them. Its own words are scored in the same plain form."""
        encoding = self._hearing.encoding
        if not encoding or not encoding.can_score:
            return self._distance(words)
        if words == self.own:
            return 0
        return encoding.likelihood(self.own) - encoding.likelihood(words)

    def _meaning(self, spoken: Words) -> object:
        words = self._lexicon.words(" ".join(spoken))
        return LatticePath("", words, 1, self._lexicon.spans(words), ()).meaning


def _behind(hypotheses: Iterable[Hypothesis], cost: float) -> list[Hypothesis]:
    return [replace(one, score=math.log(max(one.posterior, 1e-30)) - cost) for one in hypotheses]


def _merged(*lists: Sequence[Hypothesis]) -> tuple[Hypothesis, ...]:
    """Repeats become one, with all their witnesses and any word times."""
    every = [one for hypotheses in lists for one in hypotheses]
    times = {one.text: one.words for one in every if one.words}

    def whole(one: Hypothesis) -> Hypothesis:
        heard_by = {name for other in every if other.text == one.text for name in other.heard_by}
        return replace(one, heard_by=tuple(sorted(heard_by)), words=times.get(one.text, ()))

    return tuple(map(whole, with_posteriors(every)[:MAX_PATHS]))
