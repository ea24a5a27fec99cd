"""How much silence must follow a turn before it is answered, going by its words, its sound and the dialog."""

from collections.abc import Sequence
from itertools import takewhile
from math import log

from callframe.audio.prosody import FINISHED
from callframe.call.endings import Endings
from callframe.domain.lexicon import Lexicon
from callframe.nbest import UNKNOWN_WORD, Hypothesis
from callframe.slu.dictation.letters import LETTER
from callframe.slu.masking import DIGIT_WORD
from callframe.slu.semantics.frames import ANY
from callframe.slu.semantics.patterns import FILLER
from callframe.turn import Turn

UNFINISHED_SECONDS = 1.7  # "from Boston to"
DICTATION_SECONDS = 1.1  # "o k a"
LACKING_SECONDS = 0.9  # "a flight from Boston"
CLOSING_SECONDS = 0.62  # for those two, if nothing was asked and the voice falls as at an end
BREATH_SECONDS = 0.52  # at most, for words that are complete but may well go on
HESITANT_SECONDS = 0.6  # for a caller who has already paused for longer than a breath in this turn
GHOST_SECONDS = 1.5  # there is no second try at a request that is only noted

# Log odds that the turn is over, to be added to those of its sound.
PER_WORDS_LOG_ODDS = 1.25
ENDING_PROBABILITIES = (0.2, 0.85)  # examples are not callers, so they are trusted no further
FOR_AN_ANSWER = 1.0  # that gives what was asked for
PROMPT_ODDS, DOUBTFUL_ODDS = 0.15, -0.25  # between them the wait grows from nothing to a breath
CLOSING_ODDS = -0.5

MIN_SPELLED = 3  # letters in a row, in answer to a question
HYPOTHESES = 5
MIN_POSTERIOR = 0.3  # of those that are unfinished, since a last short word is easily missed
SIGNALS = {"answer", "command", "pick", "shift", "change"}  # of the common frames; each is whole as it is


class EndOfTurnPolicy:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._endings = Endings(lexicon)

    def after(
        self, hypotheses: Sequence[Hypothesis], turn: Turn, before: Turn | None, finality: float = FINISHED
    ) -> float:
        """In seconds. `before` is the turn whose reply the caller is answering. `finality` is the sound's."""
        asking = before if before and before.state.get("expected") else None
        only_signals = turn.act != "reject" and bool(turn.slots) and turn.slots.keys() <= SIGNALS
        text = hypotheses[0].text
        if turn.unfinished or self._hesitates(text) or (not asking and self._only_opens(text, turn)):
            return UNFINISHED_SECONDS
        if (turn.needs_store and not turn.masked) or (
            only_signals and (asking or ANY not in turn.slots.values())
        ):
            return 0.0
        words = self._lexicon.words(text)
        # The sound of a word or two counts as finished only for want of evidence.
        closes = not asking and not turn.masked and CLOSING_ODDS <= finality < FINISHED
        if (dictated := self._dictated(words, asking)) is not None:
            return CLOSING_SECONDS if closes else dictated
        is_open = sum(item.posterior for item in hypotheses[:HYPOTHESES] if self._is_open(item.text))
        if is_open > MIN_POSTERIOR or self._ends_in_leftover(words, turn):
            return UNFINISHED_SECONDS
        if not asking and _lacks_something(turn):
            return CLOSING_SECONDS if closes else LACKING_SECONDS
        answers = asking is not None and asking.state["expected"] in turn.slots
        odds = finality + self._words_odds(words) + FOR_AN_ANSWER * answers
        return BREATH_SECONDS * min(1.0, max(0.0, (PROMPT_ODDS - odds) / (PROMPT_ODDS - DOUBTFUL_ODDS)))

    def _words_odds(self, words: Sequence[str]) -> float:
        least, most = ENDING_PROBABILITIES
        ending = min(most, max(least, self._endings.probability(words)))
        return PER_WORDS_LOG_ODDS * log(ending / (1 - ending))

    def _hesitates(self, text: str) -> bool:
        last = text.rpartition(" ")[2]
        return last != UNKNOWN_WORD and not self._lexicon.words(last)

    def _only_opens(self, text: str, turn: Turn) -> bool:
        """Nothing has been asked for yet. A bare "what" could be a command, but is more often a start."""
        spans = self._lexicon.spans(self._lexicon.words(text))
        if turn.intents or not all(FILLER in span.meanings for span in spans):
            return False
        return not turn.slots or (turn.slots.keys() == {"command"} and self._is_open(text))

    def _dictated(self, words: tuple[str, ...], asking: Turn | None) -> float | None:
        """None unless the words end in digits or letters."""
        alone = [self._lexicon.spans((word,))[0].meanings for word in words]
        digits = sum(
            float(word[DIGIT_WORD]) for word in takewhile(lambda word: DIGIT_WORD in word, alone[::-1])
        )
        letters = len(list(takewhile(lambda word: LETTER in word, alone[::-1])))
        if digits and not letters:
            if not (asking and asking.keys_wanted):
                return DICTATION_SECONDS
            return 0.0 if digits >= asking.keys_wanted else UNFINISHED_SECONDS
        # The letters of "p m" or "t w a" are whole, and "a" is more often an article.
        lone = letters and len(words[-1]) == 1 and len(self._lexicon.spans(words)[-1].words) == 1
        spelling = letters >= MIN_SPELLED if asking else False
        return DICTATION_SECONDS if spelling or (lone and words[-1] not in self._endings.open) else None

    def _ends_in_leftover(self, words: tuple[str, ...], turn: Turn) -> bool:
        """A word such as "before" can end a request, but not if it was left over."""
        frames = turn.readings[0]["frames"] if turn.readings else []
        left = " ".join(frames[-1]["leftovers"]).split()[-1:] if frames else []
        return any(word in self._endings.rare and words[-1:] == (word,) for word in left)

    def _is_open(self, text: str) -> bool:
        return self._endings.are_open(self._lexicon.words(text))


def _lacks_something(turn: Turn) -> bool:
    """ "Anything else?" asks again for what was just given."""
    return turn.act == "reject" or (turn.act == "ask" and turn.state.get("expected") not in turn.slots)
