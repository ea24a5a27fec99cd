"""Brings a labelled file into the store. All of it is checked before any of it is written."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from sqlalchemy import Connection, false, select

from callframe.agent import open_lexicon
from callframe.db.engines import insert_missing
from callframe.db.query.rules import SqlRules
from callframe.db.store.core import Store
from callframe.db.store.imports import ImportChange, ImportLog, imported_paraphrases
from callframe.db.store.labels.consensus import MAX_TEXT_CHARACTERS, Label, plain_text
from callframe.db.store.labels.utterances import Utterance, Utterances, batches, row, turn_key_of
from callframe.db.store.tables import deleted_calls, utterances
from callframe.db.store.versions.paraphrases import given_paraphrases, put_paraphrase, wizards_paraphrases
from callframe.dialog.spec import DialogFile
from callframe.domain.files import read_spec
from callframe.domain.lexicon import Lexicon
from callframe.errors import CallframeError
from callframe.learn.data.labelled import NO_INTENTS, LabelledLine, read_labelled
from callframe.learn.exchange.formats import MAX_SENTENCES, SUFFIXES, Format
from callframe.learn.exchange.incoming import ImportedLine, Mask
from callframe.learn.exchange.lines import read_lines
from callframe.learn.exchange.rasa import read_rasa
from callframe.learn.exchange.sentences import Sentence
from callframe.settings import Settings
from callframe.slu.intents.rules import read_rules
from callframe.slu.masking import masked
from callframe.slu.tagging.tagger import spans_of
from callframe.tables.deriving.derived import open_folder
from callframe.util.cache import content_key
from callframe.util.progress import note

MAX_NAMES = 500  # of intents, and of slot labels: what training takes
MAX_NAME_CHARACTERS = 200  # of the file, as the store notes it
_CACHED_TEXTS = 1000  # a line has its text several times over

_Line = tuple[ImportedLine, ImportedLine]  # as it was written, and with card numbers masked


def read_for_training(path: Path) -> list[LabelledLine]:
    """A labelled file, or Rasa's."""
    if not _is_rasa(path):
        return read_labelled(path)
    notes: list[str] = []
    lines = [sentence.line for sentence in read_rasa(path, notes)]
    for left_out in notes:
        note(left_out)
    return lines


def import_labels(settings: Settings, path: Path, importer: str, name: str | None = None) -> list[str]:
    """Says what it did. Labels that name no author are the importer's. `name` is the file's, for people."""
    notes: list[str] = []
    lines = _checked(settings, path, importer, notes)
    counts: Counter[str] = Counter()
    with closing(Store(settings.store)) as store:
        own = Utterances(store, settings.domain, settings.language)
        import_log = ImportLog(own, plain_text(name or path.name)[:MAX_NAME_CHARACTERS], importer)
        for names in batches(list(lines)):  # so that calls never wait long for the store
            counts += _write(own, import_log, {name: lines[name] for name in names}, importer)
    if counts["deleted"]:
        notes.append(f"Skipped, since their calls were deleted: {counts['deleted']:,}.")
    if counts["masked"]:
        notes.append(f"With a card number, which was masked: {counts['masked']:,}.")
    if counts["outdated"]:
        notes.append(f"Paraphrases left out, since the store has later ones: {counts['outdated']:,}.")
    outcome = ", ".join(f"{counts[kind]:,} {kind}" for kind in ("new", "changed", "already here"))
    return [f"Imported: {outcome}.", *notes]


def _is_rasa(path: Path) -> bool:
    return SUFFIXES.get(path.suffix.lower()) is Format.RASA


def _mask_of(settings: Settings) -> Mask:
    folder = open_folder(settings.domain, settings.language)
    if not read_spec(folder.dialog_files(), DialogFile).mask_cards:
        return lambda _: None
    try:
        lexicon = open_lexicon(settings)  # which the line has compiled already
    except CallframeError:  # its database is elsewhere, and digits are found without any names
        kinds = read_spec(folder.shared_files("sql.yaml"), SqlRules).names
        lexicon = Lexicon(folder, dict.fromkeys(kinds, ()))
    return lru_cache(_CACHED_TEXTS)(partial(masked, lexicon=lexicon))


def _checked(settings: Settings, path: Path, importer: str, notes: list[str]) -> dict[str, _Line]:
    rules, mask = read_rules(open_folder(settings.domain, settings.language)), _mask_of(settings)
    own_names = {name.casefold(): name for name in (*rules.no_task, *rules.aliases.values())}
    own_names |= {alias.casefold(): name for alias, name in rules.aliases.items()}
    lines: dict[str, _Line] = {}
    repeats: Counter[str] = Counter()
    intents, slots = set[str](), set[str]()
    for count, sentence in enumerate((read_rasa if _is_rasa(path) else read_lines)(path, notes), 1):
        line, known_id = sentence.line, sentence.details.callframe_id
        try:
            named = [own_names.get(name.casefold(), name) for name in line.intents or ()] or rules.no_task[:1]
            written = _incoming(sentence, named, importer)
            safe = written.masked(mask)
            # The second time that a file has a sentence is a second utterance, and always the same one.
            repeats[safe.text] += known_id is None
            name = known_id or "s" + content_key(safe.text, str(repeats[safe.text]))
            if not lines.setdefault(name, (written, safe))[0].repeats(written):
                raise CallframeError("an earlier line has this `callframe_id`; leave it out of a copied line")
            if safe.label:
                intents.update(safe.label.intents)
                slots.update(span.label for span in spans_of(safe.label.tags or ()))
            if max(len(intents), len(slots)) > MAX_NAMES:
                raise CallframeError(f"the file is over the limit of {MAX_NAMES} intents or slot labels")
            if count > MAX_SENTENCES:
                raise CallframeError(f"the file is over the limit of {MAX_SENTENCES:,} sentences")
        except CallframeError as error:
            raise CallframeError(f"{line.where}: {error}") from error
    return lines


def _incoming(sentence: Sentence, intents: Sequence[str], importer: str) -> ImportedLine:
    line, details = sentence.line, sentence.details
    text, paraphrase = plain_text(line.text), plain_text(details.paraphrase or "") or None
    if line.intents is None and (line.tags or not paraphrase):  # only a label can hold tags
        raise CallframeError(NO_INTENTS)
    if not text:
        raise CallframeError("there is no `text`")
    if max(len(line.text), len(paraphrase or "")) > MAX_TEXT_CHARACTERS:
        raise CallframeError(
            f"the text or paraphrase is over the limit of {MAX_TEXT_CHARACTERS:,} characters"
        )
    label = None if line.intents is None else details.label(line.text, intents, line.tags, importer)
    if label and (details.paraphrase_origin or not label.by_wizard):  # only a wizard's is part of a label
        label = replace(label, paraphrase=None)
    earlier = tuple(old.label(old.text, old.intents, old.tags, importer) for old in details.all_labels)
    return ImportedLine(text, label, earlier, paraphrase, details)


def _write(own: Utterances, import_log: ImportLog, lines: Mapping[str, _Line], importer: str) -> Counter[str]:
    own.add_turns(filter(None, map(turn_key_of, lines)))  # a label of a turn that is here goes with its call
    held = {found.id: found.labels for found in own.find(row.id.in_(lines))}
    given = {item.id: item for item in given_paraphrases(own, names=lines)}
    in_force = {item.id: item for item in wizards_paraphrases(own, lines)} | given
    imported = imported_paraphrases(own, lines)

    def change_by(name: str, item: ImportedLine) -> ImportChange:
        labels = item.added_to(before := held.get(name, ()), importer)
        paraphrase = item.paraphrase_for(name, labels, in_force.get(name), importer)
        if not paraphrase or (name, paraphrase.text) in imported:
            return ImportChange(name, name not in held, labels[len(before) :], None, None)
        return ImportChange(name, name not in held, labels[len(before) :], paraphrase, given.get(name))

    counts: Counter[str] = Counter()
    changes: dict[str, ImportChange] = {}
    with own.store.transaction() as connection:
        deleted = _deleted(connection, [name for written, _ in lines.values() for name in written.calls])
        for name, (written, safe) in lines.items():
            if written.calls & deleted:
                counts["deleted"] += 1
                continue
            # What the store has word for word needs no masked twin.
            change = change_by(name, written)
            if change := change and change_by(name, safe):
                changes[name] = change
            counts["new" if change.is_new else "changed" if change else "already here"] += 1
            counts["masked"] += bool(change) and safe is not written
            if written.paraphrase and name in given and not change.paraphrase:
                is_current = plain_text(given[name].text) in (written.paraphrase, safe.paraphrase)
                counts["outdated"] += not is_current
        _apply(connection, own, {name: lines[name][1] for name in changes}, changes)
        import_log.note(connection, list(changes.values()))
    return counts


def _deleted(connection: Connection, call_ids: Sequence[str]) -> set[str]:
    # A write first, so that SQLite deletes no call until the transaction ends.
    connection.execute(utterances.update().where(false()).values(version=0))
    return set(connection.scalars(select(deleted_calls.c.id).where(deleted_calls.c.id.in_(call_ids))))


def _apply(
    connection: Connection,
    own: Utterances,
    items: Mapping[str, ImportedLine],
    changes: Mapping[str, ImportChange],
) -> None:
    def relabelled(utterance: Utterance) -> list[Label]:
        return [
            *utterance.labels,
            *(new for new in changes[utterance.id].labels if new not in utterance.labels),
        ]

    new = [
        own.new_row(
            name, item.text, changes[name].labels, session=item.details.session, nbest=item.details.nbest
        )
        for name, item in items.items()
        if changes[name].is_new
    ]
    insert_missing(connection, utterances, new)
    own.change(connection, [name for name, change in changes.items() if not change.is_new], relabelled)
    for change in changes.values():
        if change.paraphrase:
            put_paraphrase(connection, own, change.paraphrase)
