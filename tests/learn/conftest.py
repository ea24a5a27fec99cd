from copy import copy

import pytest


@pytest.fixture(scope="module")
def lexicon(flights):
    """With a tenth of its examples, since every test trains."""
    small, examples = copy(flights.lexicon), flights.lexicon.examples(800)
    small.examples = lambda count: examples
    return small
