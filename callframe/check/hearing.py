"""How well the recognisers in use hear a domain: the voice says its examples and names to them."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from difflib import SequenceMatcher
from random import Random

from callframe.agent import Agent
from callframe.asr.calibration import Speak
from callframe.asr.recogniser import Recogniser
from callframe.audio.degrading import as_call
from callframe.dialog.context.state import Context
from callframe.domain.language import read_language
from callframe.domain.spans import Example, ExamplePiece, Value, Words
from callframe.hearing.listener import Listener
from callframe.nbest import UNKNOWN_WORD, Hypothesis
from callframe.settings import Settings
from callframe.slu.confidence.claims import LEFTOVER, ConceptClaim, claims_of
from callframe.tts.voice import Voice
from callframe.turn import Turn
from callframe.util.progress import working

EXAMPLES, DRAWN = 30, 1000
WORDS = range(3, 16)  # of an example that is worth saying
QUIET_DB, NOISY_DB = 30, 10
TRIES = 2  # for a name, each in another sentence, since the voice varies
DOUBTING_ACTS = ("confirm", "reject")


@dataclass(frozen=True)
class Tally:
    right: int
    wrong_unconfirmed: int


@dataclass(frozen=True)
class HearingReport:
    engines: str
    examples: int
    quiet: Tally
    noisy: Tally
    names: int
    names_tried: int
    misheard: list[str]  # for each name, what was heard and what to do


@dataclass(frozen=True)
class SpokenName:
    kind: str  # its class in names.yaml
    value: Value
    said: str


def check_hearing(settings: Settings, most_names: int) -> HearingReport:
    with closing(Agent(settings)) as agent:
        voice = Voice(settings, read_language(agent.lexicon.folder))
        with closing(Recogniser(settings, agent.lexicon, voice.speak)) as recogniser:
            agent.prepare_for_speech()
            with working("Saying the domain's examples and names"):
                return HearingCheck(agent, recogniser, voice.speak).report(EXAMPLES, most_names)


class HearingCheck:
    def __init__(self, agent: Agent, recogniser: Recogniser, speak: Speak) -> None:
        self._agent, self._lexicon, self._speak = agent, agent.lexicon, speak
        self._listener = Listener(agent, recogniser)
        self._engines = recogniser.engine.title() + " and Whisper" * bool(recogniser.second)
        self._examples = [one for one in self._lexicon.examples(DRAWN) if len(one.text.split()) in WORDS]

    def report(self, most_examples: int, most_names: int) -> HearingReport:
        typed = self._typed(most_examples)
        outcomes = [self._outcomes(text, turn) for text, turn in typed.items()]
        quiet, noisy = (
            Tally(
                sum(own[place] == "right" for own in outcomes), sum(own[place] == "wrong" for own in outcomes)
            )
            for place in (0, 1)
        )
        names = list(self._names())
        tried = Random(0).sample(names, min(most_names, len(names)))
        misheard = sorted(filter(None, map(self.mishearing, tried)))
        return HearingReport(self._engines, len(typed), quiet, noisy, len(names), len(tried), misheard)

    def _typed(self, count: int) -> dict[str, Turn]:
        """Sentences that the line follows whole when they are typed."""
        questions = list(self._lexicon.questions)
        texts = [one.text for one in self._examples[: 4 * count]]
        texts += Random(0).sample(questions, min(len(questions), count))
        found: dict[str, Turn] = {}
        for text in Random(0).sample(texts, len(texts)):
            turn = self._agent.respond(Context(), [Hypothesis(text)])[1]
            if turn.confidence == 1 and turn.act not in DOUBTING_ACTS and not turn.masked:
                found[text] = turn
            if len(found) == count:
                break
        return found

    def _outcomes(self, text: str, typed: Turn) -> list[str]:
        sound, claims = self._speak(_for_voice(text)), self._claims(text)
        outcomes = []
        for noise_db in (QUIET_DB, NOISY_DB):
            turn = self._listener.hear(Context(), *as_call(*sound, noise_db))[1]
            is_same = turn.reply == typed.reply or (claims and self._claims(turn.transcript) == claims)
            doubted = "doubted" if turn.act in DOUBTING_ACTS else "wrong"
            outcomes.append("right" if is_same and turn.act != "reject" else doubted)
        return outcomes

    def _claims(self, text: str) -> frozenset[ConceptClaim]:
        frames = self._agent.explain(Context(), text).frames
        return claims_of(frames, self._agent.parser.rules.spec.default) - {LEFTOVER}

    def _names(self) -> Iterator[SpokenName]:
        """Each once, though several classes may hold it."""
        names, seen = self._agent.names, set[Words]()
        for kind in names.in_words:
            for value in dict.fromkeys(name.value for name in names.heard[kind]):
                words = self._lexicon.words(said := names.say(kind, value))
                if words not in seen and self._entities(words):
                    seen.add(words)
                    yield SpokenName(kind, value, said)

    def _entities(self, words: Words) -> dict[str, Value]:
        """What the words mean, if they are one name."""
        spans = self._lexicon.spans(words)
        meanings = spans[0].meanings if len(spans) == 1 else {}
        return {entity: meanings[entity] for entity in self._lexicon.entities if entity in meanings}

    def mishearing(self, name: SpokenName) -> str | None:
        meant = self._entities(self._lexicon.words(name.said))
        instead: Words = ()
        for before, after in self._places(meant):
            sound = self._speak(f"{_for_voice(before)} {name.said} {_for_voice(after)}".strip())
            heard = self._lexicon.words(
                self._listener.hear(Context(), *as_call(*sound, QUIET_DB))[1].transcript
            )
            spans = self._lexicon.spans(heard)
            if any(span.meanings.get(entity) == value for span in spans for entity, value in meant.items()):
                return None
            instead = _between(heard, tuple(before.split()), tuple(after.split()))
        return self._advice(name, instead)

    def _places(self, meant: dict[str, Value]) -> list[tuple[str, str]]:
        """The words before and after the name, in sentences that have no other."""
        found = (place for example in self._examples if (place := _place_in(example, meant)))
        return [*dict.fromkeys(found), *[("", "")] * TRIES][:TRIES]

    def _advice(self, name: SpokenName, heard: Words) -> str:
        text, way = " ".join(heard), "WORDS"
        if self._entities(heard):
            problem = f"was heard as another name, {text!r}. Callers need a longer way to say it"
        elif UNKNOWN_WORD in heard or all(span.meanings for span in self._lexicon.spans(heard)):
            problem = "was not heard. Callers need another way to say it"
        else:
            problem, way = f"was heard as {text!r}. If nobody means that, let it count", text
        entry = json.dumps({name.kind: {"also": {str(name.value): [way]}}}, ensure_ascii=False)
        return f"{name.said!r} {problem}, in {self._lexicon.folder.language}/names.yaml: names: {entry}"


def _place_in(example: Example, meant: dict[str, Value]) -> tuple[str, str] | None:
    places = [at for at, piece in enumerate(example.pieces) if piece.entity]
    if len(places) != 1 or example.pieces[places[0]].entity not in meant:
        return None
    return _text(example.pieces[: places[0]]), _text(example.pieces[places[0] + 1 :])


def _text(pieces: tuple[ExamplePiece, ...]) -> str:
    return Example("", pieces).text


def _between(heard: Words, before: Words, after: Words) -> Words:
    """What stands where the name was said."""
    said = (*before, "", *after)
    edits = SequenceMatcher(None, said, heard, autojunk=False).get_opcodes()
    return next(heard[first:last] for _, start, end, first, last in edits if start <= len(before) < end)


def _for_voice(text: str) -> str:
    """Letters in a row, as in "p m", are said as letters only if they are capitals."""
    return re.sub(r"\b\w( \w)+\b", lambda letters: letters[0].upper(), text)
