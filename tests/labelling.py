"""Labels a stored turn, as the labelling page does."""

from callframe.db.store.labels.labels import add_labels
from callframe.db.store.labels.utterances import Utterances, utterance_id


def label_turn(store, call_id, turn, label):
    """Whatever labels it has."""
    call = store.call(call_id)
    utterances = Utterances(store, call.domain, call.language)
    utterances.add_turns([(call_id, turn)])
    found = utterances.get(utterance_id((call_id, turn)))
    add_labels(utterances, {found.id: (found.version, label.checked())})
