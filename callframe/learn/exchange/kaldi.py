"""A Kaldi data folder of the turns that were recorded, and whose transcript a person has checked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from sqlalchemy import select

from callframe.db.store.labels.audio import caller_wav
from callframe.db.store.labels.consensus import Label
from callframe.db.store.labels.utterances import Utterance, Utterances
from callframe.db.store.tables import calls, recordings

TABLES = ("wav.scp", "text", "utt2spk", "spk2utt")


def kaldi_files(
    utterances: Utterances, labelled: Iterable[tuple[Utterance, Label]], folder: Path
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. wav.scp finds the audio under `folder`.

    Speakers are only numbered, since a digest of a phone number is soon undone by trying them all.
    """
    recorded = select(calls.c.id, calls.c.caller).where(
        utterances.scoped(calls), calls.c.id.in_(select(recordings.c.call_id))
    )
    callers = {call_id: caller or call_id for call_id, caller in utterances.store.rows(recorded)}
    speakers: dict[str, str] = {}
    said = defaultdict(list)
    lines: dict[str, list[str]] = {name: [] for name in TABLES}
    for utterance, label in labelled:
        if label.by_wizard or not utterance.call_id or not utterance.turn or utterance.call_id not in callers:
            continue
        if audio := caller_wav(utterances, utterance.call_id, utterance.turn):
            # Ids of one length that start with the speaker's sort the same way in every table.
            speaker = speakers.setdefault(callers[utterance.call_id], f"speaker{len(speakers) + 1:07}")
            name = f"{speaker}-{utterance.call_id}-{utterance.turn:05}"
            yield f"wav/{name}.wav", audio
            said[speaker].append(name)
            lines["wav.scp"].append(f"{name} {(folder / 'wav' / name).as_posix()}.wav")
            lines["text"].append(f"{name} {label.text}")
            lines["utt2spk"].append(f"{name} {speaker}")
    lines["spk2utt"] = [" ".join([speaker, *sorted(names)]) for speaker, names in said.items()]
    for name, table in lines.items():
        yield name, "".join(f"{line}\n" for line in sorted(table)).encode()
