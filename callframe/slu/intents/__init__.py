"""What a caller wants, as predicate(argument): written rules, and classifiers that learn on top of them."""
