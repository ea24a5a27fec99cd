from callframe.learn.suspects import suspects
from tests.learn.sentences import FARE, FARES, FLIGHT, FLIGHTS, LUGGAGE, samples


def test_wrong_labels_come_first_with_the_right_intent(lexicon):
    labelled = samples(lexicon, FLIGHTS, FLIGHT) + samples(lexicon, FARES, FARE)
    labelled += samples(lexicon, ["what are the fares to denver"], FLIGHT)
    labelled += samples(lexicon, ["morning flights to dallas"], "misspelt")
    ranked = suspects(lexicon, labelled)
    assert {one.index: one.suggested for one in ranked if one.flagged} == {14: (FARE,), 15: (FLIGHT,)}
    assert ranked[0].flagged and ranked[1].flagged
    assert sorted(one.index for one in ranked) == list(range(len(labelled)))
    assert [one.divergence for one in ranked] == sorted((one.divergence for one in ranked), reverse=True)


def test_a_new_intent_that_is_labelled_alike_each_time_is_not_suspect(lexicon):
    ranked = suspects(lexicon, samples(lexicon, LUGGAGE[:1] * 5, "report(luggage)"))
    assert {(one.flagged, one.suggested) for one in ranked} == {(False, ("report(luggage)",))}


def test_no_labels_and_one_label(lexicon):
    assert suspects(lexicon, []) == []
    (only,) = suspects(lexicon, samples(lexicon, FLIGHTS[:1], FLIGHT))
    assert (only.index, only.suggested, only.flagged) == (0, (FLIGHT,), False)
