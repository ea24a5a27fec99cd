"""A line of a file that is being imported, and what it adds to an utterance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from callframe.db.store.core import utc_now
from callframe.db.store.labels.consensus import Label, plain_text, timestamp
from callframe.db.store.labels.utterances import turn_key_of
from callframe.db.store.versions.paraphrases import StoredParaphrase
from callframe.learn.exchange.sentences import SentenceDetails

Mask = Callable[[str], str | None]  # None if the text holds no card number


@dataclass(frozen=True)
class ImportedLine:
    text: str
    label: Label | None  # None if it has only a paraphrase
    earlier: tuple[Label, ...]
    paraphrase: str | None
    details: SentenceDetails

    @property
    def calls(self) -> set[str]:
        """The ids that its call may have, if it was exported from one."""
        place = turn_key_of(self.details.callframe_id or "")
        return {name for name in (self.details.session, place and place[0]) if name}

    def repeats(self, other: "ImportedLine") -> bool:
        same_label = (
            self.label.repeats(other.label) if self.label and other.label else self.label == other.label
        )
        return same_label and (self.text, self.paraphrase) == (other.text, other.paraphrase)

    def masked(self, mask: Mask) -> "ImportedLine":
        """Itself, if it holds no card number."""
        hidden, origin = mask(self.text), self.details.paraphrase_origin
        heard = [(mask(text) or text, score) for text, score in self.details.nbest or ()]
        details = {
            "nbest": None if hidden else heard or None,  # a misheard digit would hide the rest from `mask`
            "paraphrase_origin": origin
            and origin.model_copy(update={"text": mask(origin.text) or origin.text}),
        }
        safe = ImportedLine(
            hidden or self.text,
            self.label and _masked(self.label, mask),
            tuple(_masked(label, mask) for label in self.earlier),
            self.paraphrase and (mask(self.paraphrase) or self.paraphrase),
            self.details.model_copy(update=details),
        )
        return self if safe == self else safe

    def added_to(self, held: Sequence[Label], importer: str) -> list[Label]:
        """A label that was ever given is not given again, so an old file takes back no later work."""
        labels = [*held, *(label for label in self.earlier if not _has(held, label))]
        if (label := self.label) is None:
            return labels
        is_newcomer = all(other.person != label.person for other in labels)
        if is_newcomer and (self.details.author or not labels):
            return [*labels, label]
        if any(map(label.repeats, labels)):  # importing a file is no second opinion
            return labels
        # The line was edited after it was exported, and its author may know nothing of that.
        return [*labels, replace(label, author=importer, by_wizard=False, at=timestamp(), paraphrase=None)]

    def paraphrase_for(
        self, name: str, labels: Sequence[Label], held: StoredParaphrase | None, importer: str
    ) -> StoredParaphrase | None:
        """The one to put in the place of `held`, unless the file is only older than the store."""
        text, origin = self.paraphrase, self.details.paraphrase_origin
        if not text or (held and plain_text(held.text) == text):
            return None
        if origin and plain_text(origin.text) == text:
            given = StoredParaphrase(
                name, self.text, text, plain_text(origin.author), origin.at.replace(tzinfo=None)
            )
            return None if held and held.at >= given.at else given
        if not origin and any(label.paraphrase == text for label in labels):
            return None
        return StoredParaphrase(name, self.text, text, importer, utc_now())


def _has(labels: Sequence[Label], label: Label) -> bool:
    return any(other.person == label.person and other.repeats(label) for other in labels)


def _masked(label: Label, mask: Mask) -> Label:
    if hidden := mask(label.text):
        label = replace(label, text=hidden, tags=None)  # they were for other words
    return replace(label, paraphrase=label.paraphrase and (mask(label.paraphrase) or label.paraphrase))
