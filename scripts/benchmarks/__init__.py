"""One module per benchmark, each with `run(test)`, which returns its figures."""
