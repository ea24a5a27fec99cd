"""How much silence must follow a turn before it is answered, going by its words."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from callframe.domain.lexicon import Lexicon
from callframe.nbest import UNKNOWN_WORD, Hypothesis
from callframe.slu.dictation.letters import LETTER
from callframe.slu.masking import DIGIT_WORD
from callframe.slu.semantics.frames import ANY
from callframe.slu.semantics.patterns import FILLER
from callframe.turn import Turn
from callframe.util.cache import cached_folder, code_key, content_key

UNFINISHED_SECONDS = 1.7  # "from Boston to"
DICTATION_SECONDS = 1.0  # "flight one four"
LACKING_SECONDS = 0.8  # "a flight from Boston"
HESITANT_SECONDS = 0.5  # at most: a caller is given as long as they have already paused in this turn
GHOST_SECONDS = 1.5  # there is no second try at a request that is only noted

MIN_SPELLED = 3  # letters in a row, in answer to a question
EXAMPLES = 6000
MIN_SIGHTINGS = 8  # of words that never end an example, before that is taken to mean anything
MAX_ENDING_SHARE = 0.01
RARE_ENDING_SHARE = 0.25
HYPOTHESES = 5
MIN_POSTERIOR = 0.3  # of those that are unfinished, since a last short word is easily missed
SIGNALS = {"answer", "command", "pick", "shift", "change"}  # of the common frames; each is whole as it is

_FILE = "open_endings.json"


class EndOfTurnPolicy:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        key = content_key(lexicon.key, code_key("call/end_of_turn.py"))
        folder = cached_folder("open-endings", key, self._find_open_endings)
        shares = json.loads((folder / _FILE).read_text(encoding="utf-8"))
        self._rare_endings = set(shares)
        self._open_endings = {ending for ending, share in shares.items() if share <= MAX_ENDING_SHARE}

    def after(self, hypotheses: Sequence[Hypothesis], turn: Turn, before: Turn | None) -> float:
        """In seconds. `before` is the turn whose reply the caller is answering."""
        asking = before if before and before.state.get("expected") else None
        only_signals = turn.act != "reject" and bool(turn.slots) and turn.slots.keys() <= SIGNALS
        text = hypotheses[0].text
        if turn.unfinished or self._hesitates(text) or (not asking and self._only_opens(text, turn)):
            return UNFINISHED_SECONDS
        if (turn.needs_store and not turn.masked) or (
            only_signals and (asking or ANY not in turn.slots.values())
        ):
            return 0.0
        dictated = self._dictated(self._lexicon.words(text), asking)
        if dictated is not None:
            return dictated
        is_open = sum(item.posterior for item in hypotheses[:HYPOTHESES] if self._is_open(item.text))
        if is_open > MIN_POSTERIOR or self._ends_in_leftover(text, turn):
            return UNFINISHED_SECONDS
        return LACKING_SECONDS if turn.act in ("ask", "reject") and not asking else 0.0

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
            enough = asking and asking.keys_wanted and digits >= asking.keys_wanted
            return 0.0 if enough else DICTATION_SECONDS
        # The letters of "p m" or "t w a" are whole, and "a" is more often an article.
        lone = letters and len(words[-1]) == 1 and len(self._lexicon.spans(words)[-1].words) == 1
        spelling = letters >= MIN_SPELLED if asking else False
        return DICTATION_SECONDS if spelling or (lone and words[-1] not in self._open_endings) else None

    def _ends_in_leftover(self, text: str, turn: Turn) -> bool:
        """A word such as "before" can end a request, but not if it was left over."""
        frames = turn.readings[0]["frames"] if turn.readings else []
        left = " ".join(frames[-1]["leftovers"]).split()[-1:] if frames else []
        return any(word in self._rare_endings and self._lexicon.words(text)[-1:] == (word,) for word in left)

    def _is_open(self, text: str) -> bool:
        words = self._lexicon.words(text)
        last = self._lexicon.tokens(self._lexicon.spans(words))[-1:]
        is_entity = any(token.text != " ".join(token.words) for token in last)
        return not is_entity and not self._open_endings.isdisjoint(_endings(words))

    def _find_open_endings(self, folder: Path) -> None:
        """The words, and pairs of them, that the domain's examples mostly follow with something."""
        has_examples = self._lexicon.folder.spoken_files("examples.jsgf")
        seen, last = Counter[str](), Counter[str]()
        for example in self._lexicon.examples(EXAMPLES) if has_examples else []:
            words = example.text.split()
            seen.update(ending for end in range(len(words)) for ending in _endings(words[: end + 1]))
            last.update(_endings(words))
        found = {
            ending: last[ending] / count
            for ending, count in seen.items()
            if count >= MIN_SIGHTINGS and last[ending] <= RARE_ENDING_SHARE * count
        }
        (folder / _FILE).write_text(json.dumps(found), encoding="utf-8")


def _endings(words: Sequence[str]) -> set[str]:
    return {" ".join(words[-1:]), " ".join(words[-2:])}
