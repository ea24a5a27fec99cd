"""The clausifier: sentence boundaries, edits and conjunctions, ahead of the case frames."""

from callframe.slu.clauses.building import domain_clausifier, shipped_clausifier, train_clausifier
from callframe.slu.clauses.clausifier import Clausifier
from callframe.slu.clauses.labels import Clause, LabelledSpeech, Removed, Role, clauses_of
from callframe.slu.clauses.markup import read_markup

__all__ = [
    "Clause",
    "Clausifier",
    "LabelledSpeech",
    "Removed",
    "Role",
    "clauses_of",
    "domain_clausifier",
    "read_markup",
    "shipped_clausifier",
    "train_clausifier",
]
