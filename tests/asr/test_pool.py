"""The decoders that a recogniser's process keeps."""

from contextlib import ExitStack, suppress
from itertools import count

from callframe.asr import worker_server
from callframe.asr.worker_server import DecoderPool


def test_decoders_that_only_a_peak_needed_are_freed_but_a_few_are_kept(monkeypatch):
    def borrow(number):
        with ExitStack() as loans:
            return [loans.enter_context(pool.acquire()) for _ in range(number)]

    monkeypatch.setattr(worker_server, "monotonic", lambda: 0)
    pool = DecoderPool(count(1).__next__)
    assert borrow(5) == [1, 2, 3, 4, 5]
    pool.shrink()
    assert borrow(5) == [1, 2, 3, 4, 5]
    monkeypatch.setattr(worker_server, "monotonic", lambda: worker_server.MAX_IDLE_SECONDS + 1)
    pool.shrink()
    assert borrow(5) == [1, 2, 3, 6, 7]


def test_an_utterance_that_is_cut_off_gives_up_its_place():
    pool = DecoderPool(count(1).__next__, soft_limit=1)
    with suppress(EOFError), pool.acquire():
        assert pool.is_saturated
        raise EOFError
    assert not pool.is_saturated
