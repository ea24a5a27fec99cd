"""Work between calls: training and scoring."""
