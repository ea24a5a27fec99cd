from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.db.store.calls.callers import matching_callers
from callframe.db.store.core import Store

AMERICAN = ["+12025550143", "2025550143", "sip:+1-202-555-0143@carrier.example;user=phone"]
BRITISH = ["+442079460958", "02079460958"]
OTHERS = [
    "+13025550143",
    "+12025550144",
    "sip:1001@one.example",
    "sip:1001@two.example",
    "sip:Desk@one.example",
]


@pytest.fixture(scope="module")
def find(tmp_path_factory):
    with closing(Store(str(tmp_path_factory.mktemp("callers") / "calls.sqlite"))) as store:
        for caller in [*AMERICAN, *BRITISH, *OTHERS, "participant:ab12", "+390236610143", None]:
            store.start_call(line="sip", domain="flights", language="en", caller=caller)
        with store.transaction("read") as connection:
            yield lambda typed: matching_callers(connection, typed)


@pytest.mark.parametrize(
    ("spellings", "callers"),
    [
        (
            ["+1 202 555 0143", "(202) 555-0143", "202.555.0143", "1-202-555-0143", "001 202 555 0143"],
            AMERICAN,
        ),
        (["tel:+1-202-555-0143", '"Desk" <sip:2025550143@other.example:5060>'], AMERICAN),
        (["\u202a+1 (202) 555\u20110143\u202c", "+1\xa0202\xa0555\xa00143", "٢٠٢٥٥٥٠١٤٣"], AMERICAN),
        (["020 7946 0958", "+44 (0)20 7946 0958", "0044 20 7946 0958", "011 44 20 7946 0958"], BRITISH),
        (["02 3661 0143", "+39 02 3661 0143"], ["+390236610143"]),
        (["1001"], ["sip:1001@one.example", "sip:1001@two.example"]),
        (["sip:1001@ONE.example", "1001@one.example"], ["sip:1001@one.example"]),
        (["desk", "SIP:desk@one.example"], ["sip:Desk@one.example"]),
        (["participant:ab12"], ["participant:ab12"]),
        (["", "%", "_", "+", "0143", "des", "participant", "+44 202 555 0144", "desk@two.example"], []),
    ],
)
def test_every_spelling_finds_the_caller_and_nobody_else(find, spellings, callers):
    assert {typed: find(typed) for typed in spellings} == dict.fromkeys(spellings, sorted(callers))


@given(st.text(st.sampled_from("+0123456789 ()-<>@;:sipx%²\0\ud800"), max_size=30) | st.text())
def test_any_text_can_be_looked_for(find, typed):
    assert len(find(typed)) <= len(AMERICAN) + 1
