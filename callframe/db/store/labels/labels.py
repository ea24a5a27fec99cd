"""The labels that people have given to turns and imported sentences, as training takes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from callframe.db.store.labels.consensus import Label, LabelState, person_of
from callframe.db.store.labels.utterances import NBest, Utterance, Utterances, row


@dataclass(frozen=True)
class TrainingLabel:
    id: str
    text: str
    intents: tuple[str, ...]
    tags: tuple[str, ...] | None
    nbest: NBest | None  # None if it was typed, or if the text is the recogniser's utterances, unchecked
    call_id: str | None  # None if it was imported
    turn: int | None
    key: str  # the same for all that must stay on one side of a held-out split
    paraphrase: str | None = None


def training_labels(utterances: Utterances) -> list[TrainingLabel]:
    """One for each utterance whose label holds, the oldest first."""
    return [
        TrainingLabel(
            found.id,
            label.text,
            label.intents,
            label.tags,
            None if label.by_wizard else found.nbest,
            found.call_id,
            found.turn,
            found.session or label.text.casefold(),
            found.paraphrase,
        )
        for found, label in labelled_utterances(utterances)
    ]


def labelled_utterances(utterances: Utterances, disputed_too: bool = False) -> list[tuple[Utterance, Label]]:
    """Those that are labelled and not disputed, each with the label that holds."""
    utterances.add_paraphrased_turns()
    states = [LabelState.LABELLED, LabelState.VERIFIED] + [LabelState.DISPUTED] * disputed_too
    found = utterances.find(row.state.in_(states), order=(row.created_at, row.id))
    return [(utterance, label) for utterance in found if (label := utterance.consensus.label)]


def add_labels(utterances: Utterances, labels: Mapping[str, tuple[int, Label]]) -> dict[str, int]:
    """Each label comes with the version that its author saw, and is left out if that is no longer current.

    The result has the new versions of the others.
    """
    given = []

    def add(utterance: Utterance) -> Sequence[Label]:
        seen, label = labels[utterance.id]
        if utterance.version != seen:
            return utterance.labels
        given.append(utterance.id)
        return (*utterance.labels, label)

    with utterances.store.transaction() as connection:
        versions = utterances.change(connection, list(labels), add)
    return {name: versions[name] for name in given}


def undo_labels(utterances: Utterances, author: str, names: Sequence[str]) -> int:
    """Removes the author's last label from each, unless someone has labelled it since. Gives how many."""
    taken = []

    def remove(utterance: Utterance) -> Sequence[Label]:
        last = utterance.labels[-1:]
        if not last or last[0].person != person_of(author) or last[0].by_wizard:
            return utterance.labels
        taken.append(utterance.id)
        return utterance.labels[:-1]

    with utterances.store.transaction() as connection:
        utterances.change(connection, names, remove)
    return len(taken)
