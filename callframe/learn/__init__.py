"""Work between calls: training, evaluation, active learning, and exchanging labels."""
