from dataclasses import replace
from functools import cache

import pytest

from callframe.learn.exchange import importing


@pytest.fixture(scope="module", autouse=True)
def domains_open_once():
    """The tests import some hundred files."""
    mask_of = cache(importing._mask_of)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(importing, "_mask_of", lambda settings: mask_of(replace(settings, store=None)))
        yield
