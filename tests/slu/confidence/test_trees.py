import numpy as np
from sklearn.tree import DecisionTreeRegressor

from callframe.slu.confidence.fitting import fit_ensemble
from callframe.slu.confidence.trees import MAX_DEPTH, Trees


def test_arrays_give_what_scikit_learn_gives():
    rng = np.random.default_rng(0)
    rows, wanted = rng.normal(size=(300, 6)), rng.normal(size=300)
    columns = [[4, 1], [0, 2, 5]]
    fitted = [
        DecisionTreeRegressor(max_depth=depth).fit(rows[:, own], wanted)
        for depth, own in zip((2, MAX_DEPTH), columns, strict=True)
    ]
    expected = np.column_stack(
        [tree.predict(rows[:, own]) for tree, own in zip(fitted, columns, strict=True)]
    )
    assert np.allclose(Trees.of(fitted, columns).values(rows), expected)


def test_the_judges_learn_probabilities_that_no_linear_model_can():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(12_000, 2)).astype(np.float32)
    chance = np.where(np.abs(rows[:, 0]) > 0.7, 0.9, 0.2)
    ensemble = fit_ensemble(rows, rng.random(len(rows)) < chance, np.ones(len(rows)))
    assert np.abs(ensemble.predict(rows)[0] - chance).mean() < 0.07
