"""Simulated callers who wander: words, keys, silence, going back and hanging up, while the clock runs.

Each check goes by the replies, the turn's state and the store, and by nothing else of the line's.
"""

import random
import re
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from callframe.agent import Agent
from callframe.db.store.bookings.service import BookingService
from callframe.db.store.core import Store
from callframe.db.store.tables import bookings
from callframe.db.transactions import TransactionResult
from callframe.nbest import Hypothesis, with_posteriors
from callframe.settings import Settings

CALLS = 150
KEYS = [*"0123456789*", "", "12", "0305", "1332", "0700", "524361", "336837"]
ZONES = {"BOS": "America/New_York", "DEN": "America/Denver", "SEA": "America/Los_Angeles"}
ZONES |= {"ATL": "America/New_York", "PHX": "America/Phoenix"}
AIRPORTS = {"BOSTON": "BOS", "DENVER": "DEN", "SEATTLE": "SEA", "ATLANTA": "ATL", "PHOENIX": "PHX"}
WORDS = {
    "city": ["Boston", "Denver", "Seattle", "Atlanta", "Phoenix"],
    "day": ["today", "tomorrow", "Friday", "Sunday", "March 9th", "March 24th", "February 30th"],
    "time": ["morning", "around five", "after noon", "at 7 am", "any time"],
    "airline": ["Delta", "United", "American"],
    "name": ["Okoye", "Lindqvist", "May", "N G U Y E N"],
    "count": ["one", "two", "three", "twelve"],
    "pick": ["the first one", "the second one", "the last one", "the fifth one"],
}
OPENINGS = [
    "book a flight from {city} to {city} {day}",
    "book the earliest flight from {city} to {city} {day}",
    "book a round trip from {city} to {city} {day}",
    "the cheapest flight from {city} to {city} {day}",
    "one way from {city} to {city} under 300 dollars",
    "I want to book a flight",
]
ASIDES = [
    *("go back", "go back", "never mind", "start over", "no", "yes", "repeat", "help", "hold on", "more", ""),
    *(
        "{city}",
        "to {city}",
        "from {city}",
        "not {city}, {city}",
        "{day}",
        "make it {day}",
        "{time}",
        "{pick}",
    ),
    *("coming back {day}", "make it one way", "on {airline}", "remove {airline}", "{airline} or {airline}"),
    *("make it {count} people", "first class", "economy", "my name is {name}", "a bit later", "book it"),
    *("cancel it", "cancel my booking", "look up my booking", "{code}", "change the date", "change the name"),
    *(
        "how much is it",
        "does it serve lunch",
        "how do I get downtown",
        "what have you got so far",
        "goodbye",
    ),
    *("to {city} | to {city}", "{day} | {day}", "yes | no", "pancakes", "don't book it", "what was my code"),
    *OPENINGS,
]
ANSWERS = {"origin": "{city}", "destination": "{city}", "date": "{day}", "return_date": "{day}"}
ANSWERS |= {"name": "{name}", "code": "{code}", "passengers": "{count}", "cabin": "economy"}
SMALL_NUMBERS = {1: "one", 2: "two", 3: "three"}


@dataclass
class Call:
    """What its caller has been told so far."""

    store: Store
    id: str
    now: datetime
    standing: list[str] = field(default_factory=list)
    read_back: str = ""
    about: str = ""  # the code of the booking that was last spoken of
    quotes: dict[tuple, int] = field(default_factory=dict)
    booked: int = 0
    replaced: int = 0
    cancelled: int = 0

    def stored(self):
        with self.store.transaction("read") as connection:
            own = (bookings.c.call_id == self.id) & (bookings.c.status == "booked")
            return {row.code: row for row in connection.execute(select(bookings).where(own))}

    def check_bookings(self, turn):
        reply, stored = turn.reply, self.stored()
        if turn.act == "repeat":
            return
        if "The total is" in reply and "Shall I book it?" in reply:
            self.read_back = reply
        if made := re.search(r"You're booked(, in place)?.*?code is ([\d ,]+)", reply):
            code = re.sub(r"\D", "", made[2])
            assert bool(made[1]) == ("replaces your earlier booking" in self.read_back)
            if made[1]:
                self.standing.remove(self.about)
            elif self.standing:
                assert "another booking" in self.read_back
            self.standing.append(code)
            self.booked, self.replaced = self.booked + 1, self.replaced + bool(made[1])
            self.check_order(stored[code])
        if "Your booking is cancelled" in reply:
            self.standing.remove(self.about)
            self.cancelled += 1
        if turn.state.get("code") in self.standing and "can't find" not in reply:
            self.about = turn.state["code"]
        assert sorted(stored) == sorted(self.standing)
        if re.search("[Nn]othing (is|has been) booked|haven't booked|I have nothing yet", reply):
            assert not stored
        if re.search("stands|stand as|stays as it is|You have a booking", reply):
            assert stored

    def check_order(self, booking):
        said, legs = self.read_back, booking.details["legs"]
        assert f"The total is {booking.price:g} dollars" in said
        assert f"{SMALL_NUMBERS[booking.quantity]} passenger" in said
        assert f"The name is {booking.holder}," in said
        for leg in legs:
            day = date.fromisoformat(leg["date"])
            assert f"{day:%A, %B} {day.day}" in said
            assert f"flight {leg['airline_flight'].split('/')[0][2:]}" in said
            leaves = datetime(day.year, day.month, day.day, *divmod(leg["departure_time"], 100))
            if zone := ZONES.get(leg["from_airport"]):
                assert leaves.replace(tzinfo=ZoneInfo(zone)) >= self.now
        for end, column in (("origin", "from_airport"), ("destination", "to_airport")):
            cities = wanted(booking.details["slots"].get(end))
            assert not cities or legs[0][column] in [AIRPORTS.get(city, legs[0][column]) for city in cities]
        quote = self.quotes.get(
            (legs[0]["airline_flight"][2:], legs[0]["from_airport"], legs[0]["to_airport"])
        )
        if quote and len(legs) == 1 and not legs[0]["connections"]:
            assert quote == legs[0]["price"] or "differs from the one I gave" in said

    def note_quotes(self, turn):
        """A fare on the screen counts as much as one that is said."""
        if any(turn.picks) or "goal" not in turn.state:
            for row in (row for row in turn.table if row.get("Flight") and row.get("Fare")):
                self.quotes[row["Flight"].split()[-1], row["From"], row["To"]] = int(
                    row["Fare"].split()[0][1:]
                )


def check_changes(before, turn):
    """A yes agrees to what the reply before it asked."""
    heard = (turn.reply + (before.reply if before.state.get("pending") else "")).lower()
    for slot in ("origin", "destination", "date", "return_date", "passengers", "cabin", "airline", "name"):
        old, new = (wanted(state.get(slot)) for state in (before.state, turn.state))
        claims = slot == "name" and turn.state.get("goal") != "book"
        if old and new and old != new and not claims and not turn.ends_call:
            for value in new:
                assert any(words.lower() in heard for words in ways_to_say(value)), slot


def wanted(values):
    values = values if isinstance(values, list) else [values]
    return [
        one for one in values if one not in (None, "any") and not (isinstance(one, dict) and "not" in one)
    ]


def ways_to_say(value):
    if isinstance(value, dict):
        day = date.fromisoformat(value["date"])
        return [f"{day:%B} {day.day}", "today", "tomorrow"]
    if isinstance(value, int):
        return [f"{SMALL_NUMBERS.get(value, value)} passenger"]
    return [{"DL": "Delta", "UA": "United", "AA": "American"}.get(value, value)]


def next_words(turn, call, rng):
    """A little over half of the turns go along with the line, so that calls get as far as bookings."""
    if rng.random() < 0.4:
        template = rng.choice(ASIDES)
    elif "task" not in turn.state and "code" not in turn.state:
        template = rng.choice(OPENINGS)
    elif "anything else" in turn.reply:
        template = rng.choice(
            ["make it {count} people", "make it {day}", "go back", "cancel it", *OPENINGS[:2]]
        )
    elif turn.act == "confirm" or "book it?" in turn.reply:
        template = "yes"
    else:
        template = ANSWERS.get(turn.state.get("expected"), "book {pick}")
    code = call.standing[-1] if call.standing else "123456"
    return re.sub(r"\{(\w+)\}", lambda name: rng.choice(WORDS.get(name[1], [code])), template)


def hypotheses(text):
    return with_posteriors(Hypothesis(one, -0.1 * rank) for rank, one in enumerate(text.split(" | ")))


def walk(agent, store, seed):
    rng, log = random.Random(seed), []
    call = Call(
        store, f"call {seed}", datetime(2027, 3, 1, tzinfo=UTC) + timedelta(minutes=rng.randrange(2880))
    )
    context, turn = agent.greet(today=call.now)
    for _ in range(rng.randint(2, 22)):
        call.now += timedelta(minutes=rng.choice([0, 0, 0, 0, 0, 0, 1, 1, 30, 400]))
        before, chance = turn, rng.random()
        if chance < 0.04:
            said, step = "(silence)", agent.prompt_after_silence(context, call.now)
        elif chance < 0.12:
            said = rng.choice(KEYS)
            said, step = f"(keys {said})", agent.press(context, said, call.now)
        else:
            said = next_words(turn, call, rng)
            step = agent.respond(context, hypotheses(said), call.now)
        if step[1].needs_store and rng.random() < 0.05:
            break  # they hang up before the turn is certain
        run = (
            partial(BookingService(store).run, call.id)
            if rng.random() < 0.95
            else lambda _: TransactionResult("failed")
        )
        context, turn = agent.settle(step, run, call.now)
        log.append(f"{call.now:%d %H:%M} > {said}\n< {turn.reply}")
        try:
            assert is_sound(turn)
            call.note_quotes(turn)
            call.check_bookings(turn)
            check_changes(before, turn)
        except (AssertionError, ValueError) as error:
            error.add_note("\n".join([call.id, *log]))
            raise
        if turn.ends_call:
            break
    assert sorted(call.stored()) == sorted(call.standing)
    return call


def is_sound(turn):
    blank = not turn.reply and "on_hold" not in turn.rules
    return not (
        blank or "no_database" in turn.rules or re.search("None|[{}\ufff9-\ufffb]", turn.reply + turn.written)
    )


def test_what_the_line_says_is_what_the_store_holds(flights, tmp_path, effort):
    with closing(Store(str(tmp_path / "store.sqlite"))) as store:
        calls = [walk(flights, store, seed) for seed in range(CALLS * effort)]
    assert all(sum(getattr(call, kind) for call in calls) for kind in ("booked", "replaced", "cancelled"))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_state_of_the_scripts_takes_keys_silence_and_other_words(language, effort):
    with closing(Agent(Settings(language=language, today=date(2027, 3, 1)))) as agent:
        files = sorted((agent.lexicon.folder.root / language / "dialogs").glob("*.txt"))
        blocks = [block for file in files for block in file.read_text().split("\n\n")]
        scripts = [[line[2:] for line in block.splitlines() if line.startswith("> ")] for block in blocks]
        lines = [line for script in scripts for line in script]
        lines += [example.text for example in agent.lexicon.examples(500, seed=3)]
        rng, tried = random.Random(0), set()
        for script in scripts:
            context, _ = agent.greet()
            for text in script:
                context, turn = agent.settle(
                    agent.respond(context, hypotheses(text)), lambda _: TransactionResult("failed")
                )
                if (state := (turn.rules[-1], turn.state.get("expected"), turn.state.get("goal"))) in tried:
                    continue
                tried.add(state)
                pressed = rng.sample(KEYS, min(4 * effort, len(KEYS)))
                said = ["", *rng.sample(lines, effort)]
                steps = [agent.press(context, keys) for keys in pressed]
                steps += [agent.respond(context, hypotheses(words)) for words in said]
                steps.append(agent.prompt_after_silence(context))
                assert all(is_sound(turn) for _, turn in steps), script
