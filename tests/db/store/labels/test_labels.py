"""Labels, queues and agreement in the store, on SQLite and on PostgreSQL."""

import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select

from callframe.db.store import tables
from callframe.db.store.core import Store, utc_now
from callframe.db.store.labels import queues as labels_queues
from callframe.db.store.labels.agreement import Agreement, agreement, intent_counts, state_counts
from callframe.db.store.labels.consensus import Label, LabelState, consensus
from callframe.db.store.labels.labels import add_labels, training_labels, undo_labels
from callframe.db.store.labels.queues import LabelQueues, QueueName
from callframe.db.store.labels.reviews import LabelReviews
from callframe.db.store.labels.utterances import Utterances
from callframe.db.store.tables import label_skips, utterances
from callframe.errors import CallframeError
from callframe.nbest import Hypothesis
from callframe.turn import Turn
from tests.labelling import label_turn

FARE, FLIGHT = "request(fare)", "request(flight)"


@pytest.fixture
def own(location):
    with closing(Store(location)) as store:
        yield Utterances(store, "flights", "en")


def call(own, *turns, language="en"):
    """The first of the turns has the number 2."""
    call_id = own.store.start_call(line="api", domain="flights", language=language)
    for turn in (Turn("greet", "Hello."), *turns):
        own.store.add_turn(call_id, Turn("answer", "So.", turn) if isinstance(turn, str) else turn)
    return call_id


def paraphrased(text, *intents):
    wizard = {"name": "Wizard", "mode": "paraphrase", "paraphrase": "fares"}
    heard = [Hypothesis(text), Hypothesis("other words", -1)]
    return Turn("answer", "So.", text, list(intents), hypotheses=heard, wizard=wizard)


def label(author, intent, text="to denver", tags=None, **more):
    return Label(author, text, (intent,), tags, **more)


def trained(own):
    return [(found.text, *found.intents) for found in training_labels(own)]


@pytest.mark.parametrize(
    ("history", "state", "intent"),
    [
        ("a:x", "labelled", "x"),
        ("a:x A:x", "labelled", "x"),
        ("a:x a:y", "labelled", "y"),
        ("a:x b:x", "verified", "x"),
        ("a:x b:y", "disputed", "y"),
        ("a:x b:y a:y", "verified", "y"),
        ("a:x b:y c:x", "verified", "x"),
        ("a:x b:y c:z", "disputed", "z"),
        ("a:x b:x a:y", "disputed", "y"),
        ("w:x", "labelled", "x"),
        ("w:x a:x", "verified", "x"),
        ("w:x a:y", "labelled", "y"),
    ],
)
def test_what_labels_come_to(history, state, intent):
    outcome = consensus([label(*item.split(":"), by_wizard=item[0] == "w") for item in history.split()])
    assert (outcome.state, outcome.label.intents) == (state, (intent,))


def unlabelled(own):
    return [words for (words,) in own.store.rows(own.unlabelled_turns(tables.turn_summaries.c.words))]


def test_slots_can_be_disputed_but_other_words_are_just_corrected():
    first = label("a", FARE, tags=("O", "B-to"))
    assert consensus([first, label("b", FARE, tags=("O", "B-from"))]).state == "disputed"
    corrected = label("b", FARE, "fares to Denver", ("O", "O", "B-to"))
    assert consensus([first, corrected]).label == corrected
    assert consensus([first, label("b", FARE)]).label == first


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("xyz")), min_size=1))
def test_a_verified_label_has_most_of_the_people_behind_it(history):
    outcome, votes = consensus([label(*item) for item in history]), Counter(dict(history).values())
    (best, count), *_ = votes.most_common()
    assert (outcome.state is LabelState.VERIFIED) == (count > 1)
    assert count == 1 or outcome.label.intents == (best,)


@pytest.mark.parametrize("name", ["", "a+b", "a(b", "'a'", "a.", "x" * 401])
def test_an_intent_that_no_file_could_hold_is_refused(name):
    with pytest.raises(CallframeError, match="intent"):
        label("a", name).checked()


def test_what_training_is_given(own):
    heard = [Hypothesis("two denver"), Hypothesis("to denver", posterior=math.exp(-2))]
    call_id = call(own, Turn("reject", "Sorry?", "two denver", hypotheses=heard), "in doubt", "Not yet")
    call(own, "bonjour", language="fr")
    label_turn(own.store, call_id, 2, label("first", FARE, tags=("O", "B-to")))
    label_turn(own.store, call_id, 3, label("first", FARE))
    label_turn(own.store, call_id, 3, label("second", FLIGHT))

    (found,) = training_labels(own)
    assert (found.text, found.intents, found.tags) == ("to denver", (FARE,), ("O", "B-to"))
    assert (found.nbest, found.call_id, found.key) == (
        [("two denver", 0), ("to denver", -2)],
        call_id,
        call_id,
    )
    assert unlabelled(own) == ["not yet"]
    assert (state_counts(own), intent_counts(own)) == ({"labelled": 1, "disputed": 1}, {FARE: 1, FLIGHT: 1})
    own.add_turns([(call_id, 1)])
    assert own.get(f"{call_id}-1") is None  # it has no words


def test_a_paraphrase_is_the_wizards_label_until_someone_gives_another(own):
    call_id = call(own, paraphrased("the damage", FARE), paraphrased("aye"))
    assert unlabelled(own) == ["aye"]
    assert LabelQueues(own, "wizard").next(QueueName.VERIFY) is None
    assert LabelQueues(own, "second").next(QueueName.VERIFY).heard == "the damage"
    assert (trained(own), training_labels(own)[0].nbest) == ([("the damage", FARE)], None)
    assert undo_labels(own, "wizard", [f"{call_id}-2"]) == 0

    label_turn(own.store, call_id, 2, label("second", "other", "the baggage"))
    assert trained(own) == [("the baggage", "other")]
    assert agreement(own).pairs == {((FARE,), ("other",)): 1}


def test_people_at_once_get_different_utterances(own):
    call(own, *(f"turn {number}" for number in range(6)))
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda name: LabelQueues(own, name).next(QueueName.LABEL), "abcdef"))
    assert len({utterance.id for utterance in found}) == 6
    assert LabelQueues(own, "g").next(QueueName.LABEL) is None
    assert LabelQueues(own, "a").next(QueueName.LABEL) == found[0]


def test_an_utterance_that_was_left_open_goes_to_another(own, monkeypatch):
    monkeypatch.setattr(labels_queues, "CLAIM", timedelta(seconds=-1))
    call(own, "to denver")
    assert LabelQueues(own, "a").next(QueueName.LABEL).id == LabelQueues(own, "b").next(QueueName.LABEL).id


def test_of_labels_given_at_once_one_is_kept_and_only_its_author_can_undo_it(own):
    call(own, "to denver")
    name = LabelQueues(own, "a").next(QueueName.LABEL).id
    with ThreadPoolExecutor(4) as pool:
        saved = list(pool.map(lambda author: add_labels(own, {name: (0, label(author, FARE))}), "abcd"))
    (winner,) = [author for author, result in zip("abcd", saved, strict=True) if result]
    assert [given.author for given in own.get(name).labels] == [winner]
    assert LabelQueues(own, winner).next(QueueName.VERIFY) is None
    assert (undo_labels(own, "e", [name]), undo_labels(own, winner, [name]), trained(own)) == (0, 1, [])


def test_the_queue_has_new_failures_then_picks_then_the_newest(own):
    call_id = call(own, "second pick", Turn("reject", "Sorry?", "old failure"), "first pick", "newest")
    reviews, queues = LabelReviews(own), LabelQueues(own, "a")
    reviews.begin()
    reviews.keep_queue([(call_id, 4), (call_id, 2)])
    reviews.note(started_at=utc_now())
    call(own, Turn("reject", "Sorry?", "new failure"))
    order = []
    while found := queues.next(QueueName.LABEL):
        order.append(found.heard)
        queues.skip(found.id)
    assert order == ["new failure", "first pick", "second pick", "newest", "old failure"]
    assert LabelQueues(own, "b").next(QueueName.LABEL).heard == "new failure"
    queues.unskip(None)
    assert queues.next(QueueName.LABEL).heard == "first pick"


def test_one_review_runs_at_a_time_and_only_when_something_is_new(own):
    call_id, reviews = call(own, "to denver"), LabelReviews(own)
    assert (reviews.begin(), reviews.begin()) == (True, False)
    reviews.postpone(timedelta(), covers=reviews.due("grammars"))
    assert reviews.due("grammars") is None
    label_turn(own.store, call_id, 2, label("a", FARE))
    assert reviews.due("grammars") and reviews.begin()

    reviews.keep_suspects({(f"{call_id}-2", 0): (9.0, [FLIGHT])})
    assert LabelQueues(own, "a").counts()["suspects"] == 0, "the label had changed since it was judged"
    reviews.keep_suspects({(f"{call_id}-2", 1): (9.0, [FLIGHT])})
    assert LabelQueues(own, "a").next(QueueName.SUSPECTS).suggested == [FLIGHT]


def test_deleting_a_call_deletes_all_that_labelling_kept(own):
    call_id = call(own, "my dog", "a dog")
    label_turn(own.store, call_id, 2, label("a", "pets"))
    LabelReviews(own).keep_clusters([("dog", [(call_id, 2), (call_id, 3)])])
    queues = LabelQueues(own, "a")
    queues.skip(f"{call_id}-3")
    assert [member.text for member in LabelReviews(own).clusters(queues.unclaimed())["dog"]] == ["a dog"]
    with own.store.transaction() as connection:
        connection.execute(tables.calls.delete())
    assert own.store.rows(select(utterances)) == own.store.rows(select(label_skips)) == []


@given(st.lists(st.tuples(st.sampled_from("xyz"), st.sampled_from("xyz")), min_size=1))
def test_kappa_is_cohens(pairs):
    from sklearn.metrics import accuracy_score, cohen_kappa_score

    found, (first, second) = Agreement(Counter(pairs)), zip(*pairs, strict=True)
    assert found.share == pytest.approx(accuracy_score(first, second))
    one_label = len({*first, *second}) == 1
    assert found.kappa == (None if one_label else pytest.approx(cohen_kappa_score(first, second)))


def test_a_domain_is_the_same_however_its_folder_is_named(own, tmp_path):
    call_id = own.store.start_call(line="api", domain=f"{tmp_path}/shop/", language="en")
    own.store.add_turn(call_id, Turn("answer", "So.", "a fare"))
    label_turn(own.store, call_id, 1, Label("first", "a fare", (FARE,)))
    for domain in ("shop", "./shop", str(tmp_path / "shop")):
        assert [label.text for label in training_labels(Utterances(own.store, domain, "en"))] == ["a fare"]
