import numpy as np

from callframe.slu.faq.regression import NEAREST, LocalRegression


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def test_a_wording_is_its_own_entrys_and_their_common_subject_is_nobodys():
    random = np.random.default_rng(0)
    subject = random.normal(size=384)
    groups = [unit(subject + random.normal(size=(5, 384))) for _ in range(NEAREST)]
    regression = LocalRegression(groups)
    for number, group in enumerate(groups):
        shares = regression.shares(group[0])
        assert len(shares) == len(groups) and shares[number] > 0.8 > 0.1 > np.delete(shares, number).max()
    assert regression.shares(unit(subject + random.normal(size=384))).max() < 0.2
