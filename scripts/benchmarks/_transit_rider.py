"""A simulated rider. It knows its own question and the words of each reply, and nothing else."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks._caller import Keys
from benchmarks._transit_judge import clocks
from benchmarks._transit_names import Mention, route_names, spelled_out, telling_words, words
from benchmarks._transit_questions import WORDING, Question
from benchmarks._transit_reference import Feed
from callframe.turn import Turn

MAX_TURNS = 4  # for one question: then the rider gives up

Exchanges = list[tuple[str | Keys, Turn]]


@dataclass(frozen=True)
class Outcome:
    exchanges: Exchanges
    answers: list[str]  # to the question and any follow-up; empty if the rider gave up
    narrowed: bool  # the rider was asked which stop or which way


class Rider:
    def __init__(self, feed: Feed, question: Question, repeats: bool) -> None:
        """One who `repeats` says a thing once more if the line did not catch it."""
        self._feed, self._question, self._repeats = feed, question, repeats
        self._rng, self._wording = random.Random(question.text), WORDING[question.part]
        self._narrowed = False

    def call(self, say: Callable[[str | Keys], Turn]) -> Outcome:
        question, exchanges, answers = self._question, [], []
        opening = question.text or Keys(self._feed.stops[question.start.stop]["stop_code"])
        for asked in filter(None, (opening, question.follow_up)):
            said = asked
            for _ in range(MAX_TURNS):
                turn = say(said)
                exchanges.append((said, turn))
                if turn.act == "answer" or (said := self._respond(turn, asked, said)) is None:
                    break
            if turn.act != "answer":
                return Outcome(exchanges, [], self._narrowed)
            answers.append(turn.reply)
        return Outcome(exchanges, answers, self._narrowed)

    def _respond(self, turn: Turn, asked: str | Keys, last: str | Keys) -> str | Keys | None:
        question, text = self._question, turn.reply
        asking = next(reversed(re.findall(r"[^.?]*\?", text.replace("St.", "St"))), text)
        if turn.act == "confirm":
            return self._rng.choice(self._wording["agree" if self._agrees(asking) else "disagree"])
        if " or " in asking and "cross street" not in asking and (choice := self._choose(asking)):
            return choice
        if re.search(r"(?:where|which stop|what stop).*(?:going|\bto\b)|destination", asking, re.I):
            self._narrowed |= not question.end
            return question.end.in_full if question.end else self._rng.choice(self._wording["anywhere"])
        if re.search(r"where|(?:which|what) stop|cross street|stop's number", asking, re.I):
            return question.start.in_full
        if last in self._wording["disagree"]:
            return asked
        repeats, self._repeats = self._repeats, False
        return last if repeats else None

    def _agrees(self, check: str) -> bool:
        """Whether all that the line read back is of its own question."""
        question = self._question
        own = [question.text, question.follow_up, f"{question.day:%A %B %-d}"]
        own += [self._about(one) for one in (question.start, question.end) if one]
        own += route_names(self._feed, question.route) if question.route else []
        clock = question.clock and question.clock.hour * 60 + question.clock.minute
        if any(one != clock for one in clocks(check, echoes=True)):
            return False
        if "look up" in check and not self._is_whole(check):
            return False
        if question.end and (trip := re.search(r"from (.*) to (.*)", check)):
            start, end = (telling_words(self._about(one)) for one in (question.start, question.end))
            if telling_words(trip[1]) & (end - start) and telling_words(trip[2]) & (start - end):
                return False
        check = re.sub(r"\d+(?::\d\d)? [AP]M|(?<=\d) (?=\d\b)", "", check)
        names = " ".join(re.findall(r"(?<= )(?:[A-Z]|\d)[\w']*|\b(?:first|last)\b", check.strip()))
        known = {*words(" ".join(own)), "i", "route", "first" * ("first" in question.kind)}
        return telling_words(names) <= known | {"last" * ("last" in question.kind)}

    def _is_whole(self, request: str) -> bool:
        question = self._question
        has_ends = not question.end or " to " in request
        return has_ends and ("the routes" in request) == (question.kind == "routes")

    def _choose(self, asking: str) -> str | None:
        """The choice that fits one of its stops, or its way."""
        question, trip = self._question, self._feed.trips[self._question.trip]
        offered = re.sub(r"^.*?(?::|\b(?:mean|that|want|going))\s", "", asking.strip(" ?"))
        choices = [one for one in re.split(r"[,;]? or |[,;] ", offered) if telling_words(one)]
        last_stop = self._feed.stops[self._feed.timed(question.trip, "stops")[-1].stop]["stop_name"]
        way = " ".join([trip["trip_headsign"] or last_stop, *route_names(self._feed, trip["route_id"])])
        mentions = [one for one in (question.start, question.end) if one]
        offered_words = set(words(offered))
        meant = max(
            mentions, key=lambda one: len(offered_words & set(words(one.said))) / len(words(one.said))
        )
        for about in (self._about(meant), way):
            own = set(words(about))
            shares = [len(own & set(words(one))) - 0.3 * len(set(words(one)) - own) for one in choices]
            if shares and max(shares) > 0 and shares.count(max(shares)) == 1:
                self._narrowed = True
                best = choices[shares.index(max(shares))]
                is_its_own = about == way or len(telling_words(best) - own - {"one", "on", "by", "near"}) == 0
                return spelled_out(best) if is_its_own else meant.in_full
        return meant.in_full if choices else None

    def _about(self, mention: Mention) -> str:
        """All that a rider may know of the stop."""
        rows = [self._feed.stops[stop] for stop in (mention.stop, *sorted(mention.readings[0]))]
        rows += [self._feed.stops[row["parent_station"]] for row in rows if row["parent_station"]]
        return " ".join([mention.said, rows[0]["stop_code"], *(row["stop_name"] for row in rows)])
