"""The figures on which two versions are compared."""

from dataclasses import dataclass

MIN_CALLS, MIN_TURNS = 10, 30  # held out, for a difference to mean something


@dataclass(frozen=True)
class Measure:
    title: str
    more_is_better: bool
    margin: float  # a fall of no more is taken for chance; for perplexity, a share of it
    form: str = "{:.1%}"


MEASURES = {
    "understood": Measure("Turns understood whole", True, 0.005),
    "intents": Measure("Intent accuracy", True, 0.01),
    "slots": Measure("Slot F1", True, 0.01),
    "rejected": Measure("Servable turns rejected or queried", False, 0.02),
    "answered": Measure("Unservable turns taken up without a doubt", False, 0.02),
    "brier": Measure("Confidence error (Brier score)", False, 0.02, "{:.3f}"),
    "perplexity": Measure("Language model perplexity", False, 0.1, "{:.1f}"),
    "word_error": Measure("Word error on recorded turns", False, 0.02),
}
