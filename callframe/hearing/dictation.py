"""Two recognisers' votes on digits or letters that a caller dictated."""

from collections.abc import Sequence
from dataclasses import replace

from callframe.asr.signs import Ballot, voted
from callframe.expectation import Expectation
from callframe.hearing.combination import VOSK, WHISPER
from callframe.nbest import Hypothesis
from callframe.slu.parser import Parser

DIGIT_EDIT_COST, LETTER_EDIT_COST = 2.0, 4.0  # Vosk hears digits worse than Whisper does, and letters better
CLEAR_WIN = 0.6  # from this share on, checking a value costs the caller more turns than taking it


def combined_signs(
    first: Sequence[Hypothesis], ballots: Sequence[Ballot], expected: Expectation, parser: Parser
) -> tuple[Hypothesis, ...]:
    """Both vouch for a clear winner. Vosk's words stand if they have a mark, which Whisper may not write."""
    letters = expected.kind == "name"
    read = [(parser.contacts.signs_alone(one.text, letters) or "", one.score) for one in first]
    if read[0][0] and not read[0][0].isalnum():
        return replace(first[0], heard_by=(VOSK,)), *first[1:]
    scored = ((signs, score) for signs, score in read if signs.isalnum())
    own = Ballot.of(scored, LETTER_EDIT_COST if letters else DIGIT_EDIT_COST)
    best, *others = voted([*ballots, own], expected, parser.lexicon)
    return replace(best, heard_by=(VOSK, WHISPER) if best.posterior >= CLEAR_WIN else (WHISPER,)), *others
