"""Before any case is filled, sub-frames join concepts and keywords choose the frame."""

from collections.abc import Sequence
from dataclasses import dataclass

from callframe.domain.spans import Span
from callframe.slu.frames.rules import FrameRules, Inference
from callframe.slu.semantics.frames import UNKNOWN
from callframe.slu.semantics.patterns import matches

KIND = "kind:"  # prefixes the meaning under which a sub-frame keeps its head's concept


@dataclass(frozen=True)
class FrameChoice:
    intent: str
    rank: int
    rule: str
    keywords: tuple[int, ...]


def apply_subframes(spans: Sequence[Span], rules: FrameRules) -> list[Span]:
    """Joins runs of unknown words, then each match of a sub-frame, into one span."""
    joined: list[Span] = []
    for span in spans:
        if span.meanings:
            joined.append(span)
        else:
            run = [joined.pop(), span] if joined and UNKNOWN in joined[-1].meanings else [span]
            words = tuple(word for member in run for word in member.words)
            joined.append(Span(run[0].start, words, {UNKNOWN: " ".join(words)}))
    present = {concept for span in joined for concept in span.meanings}
    for name, pattern in rules.subframes:
        while pattern.concepts & present and (match := next(matches(pattern, joined, without=name), None)):
            head, concept, markers = match
            first, last = min(head, *markers, head), max(head, *markers, head)
            kind = joined[head].meanings.get(KIND + concept, concept)
            words = tuple(word for span in joined[first : last + 1] for word in span.words)
            meanings = {name: joined[head].meanings[concept], KIND + name: kind}
            joined[first : last + 1] = [Span(joined[first].start, words, meanings)]
            present.add(name)
    return joined


def choose_frame(spans: Sequence[Span], rules: FrameRules) -> FrameChoice | None:
    """The highest rank with a match decides, and within it the earliest keyword."""
    present = {concept for span in spans for concept in span.meanings}
    for rank, inferences in enumerate(rules.ranks):
        found = [
            FrameChoice(inference.intent, rank, inference.text, keywords)
            for inference in inferences
            if (keywords := _keywords(inference, spans, present))
        ]
        if found:
            return min(found, key=lambda choice: choice.keywords[0])
    return None


def _keywords(inference: Inference, spans: Sequence[Span], present: set[str]) -> tuple[int, ...]:
    keywords: tuple[int, ...] = ()
    for pattern in inference.patterns:
        possible = any(concept in present for concept, _ in pattern.head.options)
        match = next(matches(pattern, spans), None) if possible else None
        if match is None:
            return ()
        keywords += (match[0], *match[2])
    return keywords
