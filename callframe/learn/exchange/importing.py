"""Brings a labelled file into the store. All of it is checked before any of it is written."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from callframe.cache import content_key
from callframe.db.engines import insert_missing
from callframe.db.labels.tables import utterances
from callframe.db.labels.utterances import Utterance, Utterances, batches, place_of, row
from callframe.db.labels.verdict import Label, stamp
from callframe.db.store import Store
from callframe.domain.folder import find_folder
from callframe.errors import CallframeError
from callframe.learn.exchange.formats import MAX_SENTENCES, SUFFIXES, Format
from callframe.learn.exchange.lines import read_lines
from callframe.learn.exchange.rasa import read_rasa
from callframe.learn.exchange.sentences import Details
from callframe.learn.labelled import NO_INTENTS, Labelled, read_labelled
from callframe.progress import note
from callframe.settings import Settings
from callframe.slu.intents.rules import read_rules
from callframe.slu.tagger import spans_of

MAX_NAMES = 500  # of intents, and of slot labels: what training takes


@dataclass(frozen=True)
class _Incoming:
    label: Label
    earlier: tuple[Label, ...]
    details: Details

    def added_to(self, held: Sequence[Label], importer: str) -> list[Label]:
        """A label that was ever given is not given again, so an old file takes back no later work."""
        labels = [*held, *(label for label in self.earlier if not _has(held, label))]
        label = self.label
        is_newcomer = all(other.person != label.person for other in labels)
        if is_newcomer and (self.details.author or not labels):
            return [*labels, label]
        if any(map(label.repeats, labels)):  # importing a file is no second opinion
            return labels
        # The line was edited after it was exported, and its author may know nothing of that.
        return [*labels, replace(label, author=importer, by_wizard=False, at=stamp())]


def read_for_training(path: Path) -> list[Labelled]:
    """A labelled file, or Rasa's."""
    if not _is_rasa(path):
        return read_labelled(path)
    notes: list[str] = []
    lines = [sentence.line for sentence in read_rasa(path, notes)]
    for left_out in notes:
        note(left_out)
    return lines


def import_labels(settings: Settings, path: Path, importer: str) -> list[str]:
    """Says what it did. Labels that name no author are the importer's."""
    notes: list[str] = []
    incoming = _checked(settings, path, importer, notes)
    counts: Counter[str] = Counter()
    with closing(Store(settings.store)) as store:
        own = Utterances(store, settings.domain, settings.language)
        for names in batches(list(incoming)):  # so that calls never wait long for the store
            counts += _write(own, {name: incoming[name] for name in names}, importer)
    outcome = ", ".join(f"{counts[kind]:,} {kind}" for kind in ("new", "changed", "already here"))
    return [f"Imported: {outcome}.", *notes]


def _is_rasa(path: Path) -> bool:
    return SUFFIXES.get(path.suffix.lower()) is Format.RASA


def _has(labels: Sequence[Label], label: Label) -> bool:
    return any(other.person == label.person and other.repeats(label) for other in labels)


def _checked(settings: Settings, path: Path, importer: str, notes: list[str]) -> dict[str, _Incoming]:
    rules = read_rules(find_folder(settings.domain, settings.language))
    own_names = {name.casefold(): name for name in (*rules.no_task, *rules.aliases.values())}
    own_names |= {alias.casefold(): name for alias, name in rules.aliases.items()}
    incoming: dict[str, _Incoming] = {}
    repeats: Counter[str] = Counter()
    intents, slots = set[str](), set[str]()
    for count, sentence in enumerate((read_rasa if _is_rasa(path) else read_lines)(path, notes), 1):
        line, details = sentence.line, sentence.details
        try:
            if line.intents is None:
                raise CallframeError(NO_INTENTS)
            named = [own_names.get(name.casefold(), name) for name in line.intents] or rules.no_task[:1]
            label = details.label(line.text, named, line.tags, importer)
            earlier = tuple(
                old.label(old.text, old.intents, old.tags, importer) for old in details.all_labels
            )
            # The second time that a file has a sentence is a second utterance, and always the same one.
            repeats[label.text] += details.callframe_id is None
            name = details.callframe_id or "s" + content_key(label.text, str(repeats[label.text]))
            if not incoming.setdefault(name, _Incoming(label, earlier, details)).label.repeats(label):
                raise CallframeError("an earlier line has this `callframe_id`; leave it out of a copied line")
            intents.update(label.intents)
            slots.update(span.label for span in spans_of(label.tags or ()))
            if max(len(intents), len(slots)) > MAX_NAMES:
                raise CallframeError(f"the file is over the limit of {MAX_NAMES} intents or slot labels")
            if count > MAX_SENTENCES:
                raise CallframeError(f"the file is over the limit of {MAX_SENTENCES:,} sentences")
        except CallframeError as error:
            raise CallframeError(f"{line.where}: {error}") from error
    return incoming


def _write(own: Utterances, incoming: Mapping[str, _Incoming], importer: str) -> Counter[str]:
    def merged(utterance: Utterance) -> list[Label]:
        return incoming[utterance.id].added_to(utterance.labels, importer)

    own.take_up(filter(None, map(place_of, incoming)))  # a label of a turn that is here goes with its call
    held = {found.id: found for found in own.find(row.id.in_(incoming))}
    changed = [name for name, found in held.items() if tuple(merged(found)) != found.labels]
    new = [
        own.new_row(
            name,
            item.label.text,
            item.added_to((), importer),
            session=item.details.session,
            nbest=item.details.nbest,
        )
        for name, item in incoming.items()
        if name not in held
    ]
    with own.store.transaction("write to") as connection:
        insert_missing(connection, utterances, new)
        own.change(connection, changed, merged)
    return Counter({"new": len(new), "changed": len(changed), "already here": len(held) - len(changed)})
