import pytest

from callframe.learn.evaluation.scoring import MatchCounts, Score


def test_a_sentence_needs_its_whole_set_of_intents():
    score = Score()
    score.add_intents({"a", "b"}, {"a"})
    score.add_intents({"a"}, {"a"})
    score.add_intents({"b"}, {"c"})
    assert score.accuracy == pytest.approx(1 / 3)
    assert score.by_label() == {
        "a": MatchCounts(2, 2, 2),
        "b": MatchCounts(0, 2, 0),
        "c": MatchCounts(0, 0, 1),
    }
    assert (score.overall.precision, score.overall.recall, score.overall.f1) == (2 / 3, 2 / 4, 4 / 7)


def test_a_slot_needs_its_label_and_both_ends():
    score = Score()
    score.add_slots({("to", 0, 2), ("to", 3, 4), ("at", 5, 6)}, {("to", 0, 1), ("to", 3, 4), ("to", 5, 6)})
    assert score.by_label() == {"to": MatchCounts(1, 2, 3), "at": MatchCounts(0, 1, 0)}
