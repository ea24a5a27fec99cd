from callframe.learn.data.pool import candidates


def test_a_large_pool_is_sampled_and_keeps_its_common_sentences(lexicon):
    pool = [f"flight {number}" for number in range(2000)] + ["my suitcase is lost"] * 1000
    found = candidates(lexicon, pool, 30)
    assert len(found) == 30
    assert list(range(2000, 3000)) in [candidate.places for candidate in found]
