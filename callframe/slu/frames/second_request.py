"""Finds where a second request of the same kind begins inside one clause."""

from collections.abc import Collection, Sequence

from callframe.domain.spans import Span
from callframe.slu.frames.filling import FrameFiller
from callframe.slu.frames.rules import FrameRules
from callframe.slu.frames.selection import FrameChoice, choose_frame
from callframe.slu.semantics.mentions import AND, OR, Mention

MAX_JOINERS_TRIED = 6  # it keeps the work linear on a ramble


def second_request(filler: FrameFiller, choice: FrameChoice | None, rules: FrameRules) -> int | None:
    """The position of its first concept."""
    subject = rules.spec.new_frame_on
    mentions = [item for item in filler.mentions if not item.negated and not rules.slots[item.slot].is_signal]
    if not subject:
        return None
    if cut := _whole_subject_again(
        [item for item in mentions if item.slot in subject], subject, filler.spans
    ):
        return cut
    joiners = [place for place, span in enumerate(filler.spans) if span.meanings.keys() & {AND, OR}]
    for cut in joiners[:MAX_JOINERS_TRIED]:
        first = [item for item in mentions if item.position < cut]
        second = [item for item in mentions if item.position > cut]
        own, others = {item.slot for item in first}, {item.slot for item in second}
        changed = own & {item.slot for item in second if not _is_among(item, first)}
        if not others.intersection(subject) <= own:
            continue
        # "To Denver on Friday and to Miami on Sunday" does not ask for Denver on Sunday.
        if len(changed) > 1 and others <= own:
            return cut
        if changed.intersection(subject) and _asks_again(filler.spans[cut:], choice, rules):
            return cut
    return None


def _whole_subject_again(
    mentions: list[Mention], subject: Collection[str], spans: Sequence[Span]
) -> int | None:
    """As in "from A to B and from B to C", with or without the "and"."""
    for split in range(len(subject), len(mentions) - len(subject) + 1):
        first, second = mentions[:split], mentions[split:]
        if all({mention.slot for mention in part} == set(subject) for part in (first, second)):
            if all(_is_among(mention, first) for mention in second):
                return None
            between = range(first[-1].position + 1, second[0].position)
            joiners = [position for position in between if AND in spans[position].meanings]
            return joiners[-1] if joiners else max(between.start, between.stop - 1)
    return None


def _asks_again(spans: Sequence[Span], choice: FrameChoice | None, rules: FrameRules) -> bool:
    """The keyword comes again before any value, as in "and flights to C"."""
    again = choose_frame(spans, rules)
    if not again or not choice or (again.intent, again.rule) != (choice.intent, choice.rule):
        return False
    return not any(name.startswith("@") for span in spans[: again.keywords[0]] for name in span.meanings)


def _is_among(mention: Mention, others: Sequence[Mention]) -> bool:
    return any((mention.slot, mention.value) == (other.slot, other.value) for other in others)
