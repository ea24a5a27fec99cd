import pytest

from callframe.call.turn_taking.dtmf import MAX_KEYS, DtmfCollector


@pytest.mark.parametrize(
    ("pressed", "wanted", "answers"),
    [
        ("12", 1, ["1", "2"]),
        ("0305#", 4, ["0305"]),
        ("03#", 4, ["03"]),
        ("#267#", None, ["267"]),
        ("03*0406", 4, ["*", "0406"]),
        ("7" * MAX_KEYS, None, ["7" * MAX_KEYS]),
    ],
)
def test_keys_make_answers(pressed, wanted, answers):
    dtmf = DtmfCollector()
    assert [dtmf.take() for key in pressed if not dtmf.ignores(key) and dtmf.press(key, wanted)] == answers
    assert not dtmf.keys
