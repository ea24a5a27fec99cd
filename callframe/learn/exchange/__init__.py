"""Labels as files: JSON Lines, CSV and Rasa NLU YAML both ways, and Kaldi data folders out."""
