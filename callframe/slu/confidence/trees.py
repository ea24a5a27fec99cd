"""Decision trees as plain arrays, so that using them needs neither scikit-learn nor pickle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from callframe.util.model_files import Floats

_FEATURE, _THRESHOLD, _LEFT, _RIGHT, _VALUE = range(5)
MAX_DEPTH = 8


@dataclass(frozen=True, eq=False)
class Trees:
    nodes: Floats  # tree by node by field; a leaf leads to itself

    @classmethod
    def of(cls, fitted: Sequence[Any], columns: Sequence[Sequence[int]] | None = None) -> "Trees":
        """From scikit-learn's regression trees. `columns` says which features each was given."""
        trees = [model.tree_ for model in fitted]
        nodes = np.zeros((len(trees), max((tree.node_count for tree in trees), default=1), 5))
        for number, tree in enumerate(trees):
            leaf, itself = tree.children_left < 0, np.arange(tree.node_count)
            feature = np.maximum(tree.feature, 0)
            nodes[number, : tree.node_count] = np.column_stack(
                [
                    feature if columns is None else np.asarray(columns[number])[feature],
                    tree.threshold,
                    np.where(leaf, itself, tree.children_left),
                    np.where(leaf, itself, tree.children_right),
                    tree.value[:, 0, 0],
                ]
            )
        return cls(nodes)

    def values(self, rows: Floats) -> Floats:
        """Row by tree."""
        links, flat, rows = self._links, self.nodes.reshape(-1, 5), rows.astype(np.float32)
        roots = np.arange(len(self.nodes)) * self.nodes.shape[1]
        at = np.tile(roots, (len(rows), 1))
        for _ in range(MAX_DEPTH):
            goes_left = np.take_along_axis(rows, links[_FEATURE][at], axis=1) <= flat[at, _THRESHOLD]
            at = roots + np.where(goes_left, links[_LEFT][at], links[_RIGHT][at])
        return np.asarray(flat[at, _VALUE])

    @cached_property
    def _links(self) -> Mapping[int, Any]:
        return {field: self.nodes[..., field].ravel().astype(np.intp) for field in (_FEATURE, _LEFT, _RIGHT)}
