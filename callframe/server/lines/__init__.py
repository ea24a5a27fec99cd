"""The kinds of line. Each holds its wire format and nothing else."""
