"""Speech to scored hypotheses, and the domain's language model."""
