"""Calls to a line that takes orders, messages and call-back requests."""

import random
import re
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path
from uuid import uuid4

import pytest

from callframe.agent import Agent
from callframe.check.dialogs import scratch_booking_service
from callframe.check.transactions import rehearse
from callframe.db.transactions import BookingRequest
from callframe.dialog.transactions.declarations import mistakes_in
from callframe.errors import DomainError
from callframe.nbest import Hypothesis
from callframe.settings import Settings
from callframe.slu.confidence.claims import claims_of
from callframe.tables.deriving.derived import open_folder

PHONE = "212 555 0147"
MENU = """Name,Category,Size,Price,Available,Phone
Latte,Coffee,small,$3.00,yes,555-0101
Latte,Coffee,large,$4.00,yes,555-0101
Mocha,Coffee,small,$3.50,yes,555-0101
Mocha,Coffee,large,$4.50,yes,555-0101
Espresso,Coffee,,$2.00,yes,555-0101
Croissant,Pastry,,$2.50,yes,555-0102
Blueberry Muffin,Pastry,,$2.75,yes,555-0102
Chocolate Muffin,Pastry,,$2.75,yes,555-0102
Scone,Pastry,,$2.25,no,555-0102
"""
EXTRAS = """Name,Group,Price,For
oat milk,Milk,$0.50,Coffee
soy milk,Milk,$0.40,Coffee
sugar,,,Coffee
jam,,$0.30,Pastry
"""
TABLES = "timezone: America/New_York\ntables: {menu: menu.csv, extras: extras.csv}\n"
FORMS = """collect:
  order: {items: menu, options: extras}
  message:
  callback: {ask: [name, phone, when]}
  complaint: {ask: [{branch: [High Street, Airport]}, {text: "What {{ 7 * 7 }} went wrong?"}]}
"""


def write_line(root, line, **more):
    for name, text in {"menu": MENU, "extras": EXTRAS, **more}.items():
        (root / f"{name}.csv").write_text(text)
    (root / "line.yaml").write_text(line)
    return str(root)


@pytest.fixture(scope="module")
def cafe(tmp_path_factory):
    domain = write_line(tmp_path_factory.mktemp("cafe"), TABLES + FORMS)
    with closing(Agent(Settings(domain=domain, today=date(2027, 3, 1)))) as agent:
        yield agent


@pytest.fixture(scope="module")
def store():
    with scratch_booking_service() as service:
        yield service


class Call:
    def __init__(self, agent, store, *said, caller_id=None):
        self._agent, self._store, self._id = agent, store, uuid4().hex
        self.context, self.turn = agent.greet(caller_id=caller_id)
        self.made = []  # the records, as the store gave them back
        self.say(*said)

    def say(self, *said):
        for text in said:
            step = self._agent.respond(self.context, [Hypothesis(text)])
            self.context, self.turn = self._agent.settle(step, self._run)
        return self.turn.written or self.turn.reply

    def _run(self, errand):
        outcome = self._store.run(self._id, errand)
        self.made += [outcome.booking] * (outcome.result == "booked")
        return outcome


@pytest.fixture
def call(cafe, store):
    return partial(Call, cafe, store)


def lines(record):
    def told(row):
        words = [*row.get("version", ()), row["item"], *row.get("options", ())]
        return " ".join([str(row["count"]), *words, *(f"no {one}" for one in row.get("without", ()))])

    return ", ".join(map(told, record.details["rows"]))


def test_a_message_is_kept_word_for_word_whatever_it_says(call):
    text = "Cancel my order, I'd like two lattes; tell {{ Bob }} GOODBYE."
    one = call("I'd like to leave a message", "Ann Lee", PHONE)
    assert one.turn.state["expected"] == "text"
    assert text in one.say(text)
    assert (one.turn.act, one.made) == ("confirm", [])
    one.say("yes, send it")
    (record,) = one.made
    assert (record.kind, record.holder, record.price) == ("message", "Ann Lee", None)
    assert record.details == {"slots": {"phone": "(212) 555-0147", "text": text}}
    assert "code" not in one.turn.state


def test_what_else_the_request_for_a_message_says_is_kept(call):
    opening = "can I leave a message for Priya about my booking"
    (record,) = call(opening, "Ann", PHONE, "hello", "change the message", "call me", "yes").made
    assert record.details["slots"] == {"phone": "(212) 555-0147", "text": "call me", "first_words": opening}


@pytest.mark.parametrize("last", ["never mind", "cancel", "goodbye", "no", "yes but", "don't send it"])
@pytest.mark.parametrize("text", [[], ["The oven is on."]])
def test_nothing_is_sent_without_a_yes_to_the_read_back(call, text, last):
    assert call("leave a message", "Ann", PHONE, *text, last).made == []


def test_a_call_back_request_may_open_with_its_number(call):
    (record,) = call(f"please call me back on {PHONE}", "Kim Park", "after three, not Tuesday", "yes").made
    assert record.details["slots"] == {"phone": "(212) 555-0147", "when": "after three, not Tuesday"}


def test_an_owners_own_form(call):
    one = call("I want to complain")
    assert one.say("the airport one") == "What {{ 7 * 7 }} went wrong?"
    one.say("It was cold.", "yes")
    assert one.made[0].details["slots"] == {"branch": "Airport", "text": "It was cold."}


@pytest.mark.parametrize(
    ("said", "wanted", "price"),
    [
        (
            "I'd like two large lattes with oat milk and a croissant",
            "2 large Latte oat milk, 1 Croissant",
            11.5,
        ),
        ("can I get a latte | small | no sugar | make it two", "2 small Latte no sugar", 6),
        ("three lattes | one large and two small", "1 large Latte, 2 small Latte", 10),
        ("I'll have a muffin | blueberry | another one", "2 Blueberry Muffin", 5.5),
        ("two espressos | a croissant with jam | remove the espressos", "1 Croissant jam", 2.8),
        ("three espressos | take off one espresso", "2 Espresso", 4),
        ("two croissants | change the croissants to chocolate muffins", "2 Chocolate Muffin", 5.5),
        (
            "I'd like a small mocha with soy milk | actually oat milk | make the mocha large",
            "1 large Mocha oat milk",
            5,
        ),
        ("two espressos | a croissant | add sugar to the espressos", "2 Espresso sugar, 1 Croissant", 6.5),
        ("I'd like an espresso | a croissant instead", "1 Croissant", 2.5),
        ("I'd like a latte and a mocha | both large", "1 large Latte, 1 large Mocha", 8.5),
        ("two espressos | how much is a croissant | I'll take one", "2 Espresso, 1 Croissant", 6.5),
        ("two espressos | do you have croissants | is the mocha available", "2 Espresso", 4),
        ("I'd like a small latte and a large latte | make the small latte large", "2 large Latte", 8),
        ("two espressos | a croissant | go back", "2 Espresso", 4),
        ("large latte please | the same again", "2 large Latte", 8),
        ("I'm after a mocha coffee, small", "1 small Mocha", 3.5),
        ("an espresso without foam and a croissant", "1 Espresso, 1 Croissant", 4.5),
        ("two espressos for 12 Main Street at 7 pm | three frappes", "2 Espresso", 4),
        ("how much is a croissant | okay I'll have that", "1 Croissant", 2.5),
        ("a latte | what sizes are there | do you do pistachio cake | large", "1 large Latte", 4),
    ],
)
def test_an_order(call, said, wanted, price):
    one = call(*said.split(" | "), "that's all", "Ann", PHONE, "yes")
    assert [(lines(record), record.price) for record in one.made] == [(wanted, price)]
    assert one.turn.state["code"] == one.made[0].code


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("a scone", "no Scone"),
        ("add jam to the large latte", "can't do jam"),
        ("fifty croissants", "up to 20"),
        ("a unicorn frappe", "unicorn frappe"),
        ("remove the mocha", "no Mocha on your order"),
        ("remove the latte", "more than one kind"),
    ],
)
def test_what_cannot_be_done_is_said_and_changes_nothing(call, said, reply):
    one = call("I'd like a small latte and a large latte")
    assert reply in one.say(said)
    one.say("no", "Ann", PHONE, "yes")
    assert lines(one.made[0]) == "1 small Latte, 1 large Latte"


def test_an_order_is_changed_and_cancelled_in_later_calls(call):
    (first,) = call("two espressos", "no", "Ann Lee", PHONE, "yes").made
    assert (
        "stands as it was" in call("change my order", first.code, "Lee", "add a croissant", "goodbye").say()
    )
    (second,) = call("add a croissant to my order", first.code, "Lee", "yes").made
    assert (lines(second), second.details["slots"]) == ("2 Espresso, 1 Croissant", first.details["slots"])
    assert "was cancelled" in call("look up my order", first.code, "Lee").say()
    assert call("cancel my order", second.code, "Lee", "yes").turn.act == "cancelled"


def test_the_tables_are_understood_as_without_forms(call):
    assert "555-0102" in call("what is the phone for the croissant").say()
    assert "$2.50" in call("do you have croissants").say()
    assert "555-0102" in call("the phone for a croissant").say()
    assert "Latte" in call("what's on the menu").say()


def test_sizes_as_columns_and_choices_in_other_words(tmp_path, store):
    menu = "Item,Small,Large\nMargherita,8,12.50\nPepperoni,9,14\nGarlic Bread,4,\n"
    line = (
        "tables: {menu: menu.csv}\ncollect:\n  order: {items: menu, ask: [{by: [pickup, delivery]}, name]}\n"
    )
    with closing(Agent(Settings(domain=write_line(tmp_path, line, menu=menu)))) as agent:
        one = Call(agent, store, "a small pepperoni", "make it large", "that's all", "it's under Mike")
        one.say("I'll come and get it", "yes")
    (record,) = one.made
    assert (lines(record), record.price, record.holder) == ("1 large Pepperoni", 14, "Mike")
    assert record.details["slots"] == {"by": "pickup"}


def test_random_calls_commit_only_what_was_read_back_and_agreed_to(call):
    words = """yes|no|that's all|Ann|two lattes|large|a muffin|chocolate|with oat milk|no sugar
        |remove the latte|make it three|another one|both|go back|never mind|cancel both
        |change my order|leave a message
        |call me back|how much is a mocha|start over|what do I have so far|0 scones|help"""
    said, rng, made = [*map(str.strip, words.split("|")), PHONE], random.Random(3), 0
    answers = {"name": "Ann", "phone": PHONE, "items": "that's all", None: "yes"}
    for _ in range(25):
        one = call(rng.choice(["two espressos", "leave a message", "place an order"]))
        for _ in range(14):
            offer, count = one.context.offer, len(one.made)
            text = answers.get(one.context.expected, "fine") if rng.random() < 0.55 else rng.choice(said)
            assert one.say(text)
            if new := one.made[count:]:
                assert text == "yes" and isinstance(offer, BookingRequest)
                assert [(record.details, record.price) for record in new] == [(offer.details, offer.price)]
        made += len(one.made)
    assert made >= 10


def test_check_rehearses_every_form(cafe):
    found = rehearse(cafe)
    assert (found.errors, found.warnings) == ([], [])


def test_check_finds_a_phrase_that_fails_only_after_a_commit(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "wording.yaml").write_text('phrases:\n  cancelled: "{{ call.booking.legs[0] }}"\n')
    with closing(Agent(Settings(domain=write_line(tmp_path, TABLES + FORMS)))) as agent:
        (error,) = rehearse(agent).errors
    assert "wording.yaml:2" in str(error)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"ask": ["colour"]}, "no slot named 'colour'"),
        ({"ask": ["items", "branch"]}, "no caller could give it"),
        ({"holder": None}, "`holder: name`"),
        ({"menu": "menu_options"}, "needs a column named 'item'"),
        ({"items": "when"}, "name the slot"),
        ({"span": "stay"}, "no condition for 'stay'"),
    ],
)
def test_a_declaration_that_would_crash_is_refused(cafe, keys, cause):
    dialog = cafe.manager.rule_set.spec
    changed = {"order": dialog.transactions["order"].model_copy(update=keys)}
    dialog = dialog.model_copy(update={"transactions": changed})
    assert cause in next(mistakes_in(dialog, cafe.parser.rules, cafe.sql_rules, cafe.wording))[1]


@pytest.mark.parametrize(
    ("form", "more", "cause"),
    [
        ("order: {items: meny}", {}, "no open table 'meny'"),
        ("order: {items: menu, ask: [phone]}", {}, "found again by its name"),
        ("order: {items: menu, options: extras, required: [crust]}", {}, "group 'crust'"),
        ("order: {items: menu, options: extras}", {"extras": EXTRAS.replace("Pastry", "Toast")}, "'Toast'"),
        ("order: {items: menu}", {"menu": "Name,Price\nTea,$1\nTea,$2\nPie,$3\n"}, "different prices"),
        ("order: {items: menu}", {"menu": "Name,Small,Large\nTea,1,2\nPie,3,5\n"}, "the kind `money`"),
        ("message: {ask: [name, surname]}", {}, "asked for twice"),
        ("message: {ask: [{phone: [a, b]}]}", {}, "no choices"),
        ("message: {also: ['a | <b>']}", {}, "pattern"),
        ("message: {options: extras}", {}, "needs `items`"),
    ],
)
def test_a_mistake_is_told_with_its_line(tmp_path, form, more, cause):
    with pytest.raises(DomainError, match=rf"line.yaml:4: .*{cause}"):
        open_folder(write_line(tmp_path, f"{TABLES}collect:\n  {form}\n", **more), "en")


def test_the_transaction_in_the_reference(tmp_path, store):
    page = (Path(__file__).parents[3] / "docs" / "reference" / "transactions.md").read_text(encoding="utf-8")
    (tmp_path / "en").mkdir()
    (tmp_path / "line.yaml").write_text("timezone: America/New_York\ncollect: message\n")
    for text in re.findall(r"```\w*\n(.*?)```", page, re.DOTALL):
        (tmp_path / re.search(r"[\w/]+\.(yaml|jsgf)", text)[0]).write_text(text)
    with closing(Agent(Settings(domain=str(tmp_path)))) as agent:
        one = Call(agent, store, "I'd like to book a tour")
        assert "one to 6" in one.say("nine people")
        one.say("three", "Ann Lee", PHONE, "yes")
        (moved,) = Call(agent, store, "change my booking", one.made[0].code, "Lee", "four of us", "yes").made
    assert (moved.kind, moved.quantity, moved.holder) == ("tour", 4, "Ann Lee")


def test_a_phone_number_can_come_in_pieces_which_are_not_recorded(call):
    one = call("call me back", "Ann Lee")
    assert one.say("two one two, five five five") == "Yes, and the rest?"
    assert not re.search("212|two one two", str(vars(one.turn)))
    one.say("hang on", "oh one four seven", "after five", "yes")
    assert one.made[0].details["slots"]["phone"] == "(212) 555-0147"


def test_the_caller_id_is_the_phone_number_only_if_the_caller_says_so(cafe, store):
    one = Call(cafe, store, "call me back", "Ann Lee", caller_id="+12125550199")
    assert one.turn.state["expected"] == "phone"
    assert "+1 212-555-0199" in one.say("the one I'm calling from", "after five").replace("\xa0", " ")
    hidden = Call(cafe, store, "call me back", "Ann Lee", caller_id="anonymous")
    assert "can't see the number" in hidden.say("this one")


def test_the_recogniser_is_taught_the_phone_numbers_that_a_form_asks_for(cafe):
    digit = "(oh|zero|one|two|three|four|five|six|seven|eight|nine)"
    assert any(re.search(rf"{digit}( {digit}){{9}}", example.text) for example in cafe.lexicon.examples(3000))


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("I'd like a large latte with sugar", "one large latte with sugar", True),
        ("a latte with sugar and oat milk", "give me an oat milk latte with sugar", True),
        ("a large latte", "a small latte", False),
        ("a large latte", "two large lattes", False),
        ("a latte with sugar", "a latte without sugar", False),
        ("add a latte with sugar", "add sugar to the latte", False),
        ("change the latte to a mocha", "change the latte to an espresso", False),
    ],
)
def test_hypotheses_that_make_the_same_order_are_no_rivals(cafe, call, one, other, is_same):
    context = call("I want to place an order").context
    claims = [claims_of(cafe.explain(context, text).frames, "collect(order)") for text in (one, other)]
    assert all(any(claim.slot == "items" for claim in own) for own in claims)
    assert (claims[0] == claims[1]) == is_same


def test_a_message_does_without_a_phone_number_and_a_call_back_does_not(call):
    (record,) = call("leave a message", "Ann Lee", "I don't have a phone", "the sign is down", "yes").made
    assert record.details["slots"] == {"text": "the sign is down"}
    turn = call("call me back", "Ann Lee", "I don't have a phone").turn
    assert (turn.act, turn.state["expected"]) == ("reject", "phone")


@pytest.mark.parametrize("both", ["{} or {}", "my home is {} and my cell is {}", "{}, {}"])
def test_two_phone_numbers_are_no_card(call, both):
    said = both.format(PHONE, "917 555 0199")
    assert "only one phone number" in call("leave a message", "Ann Lee").say(said)
    assert said in call("leave a message", "Ann Lee", PHONE).say(said)


@pytest.mark.parametrize(
    "said", ["4242 4242 42 and 42 4242 1229", f"{PHONE} or 917 555 0199 and then 4242 4242 4242 4242"]
)
def test_a_card_is_no_pair_of_phone_numbers(call, said):
    for before in ((), (PHONE,)):
        assert call("leave a message", "Ann Lee", *before, said).turn.hides_card
