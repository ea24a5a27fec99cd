import pytest

from callframe.domain.folder import find_folder
from callframe.domain.language import read_language
from callframe.errors import CallframeError
from callframe.tts.respelling import Respeller


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("flight 1168 at 7:05 AM", "flight 11 68 at 7 oh 5 AM"),
        ("flight 809, flight 1200, 1168 dollars", "flight 8 oh 9, flight 12 hundred, 1168 dollars"),
        ("A flight for Adams, spelled A D A M S", "A flight for Adams, spelled eigh D eigh M S"),
        ("a $5 fee, or $12.50.", "a 5 dollars fee, or 12 dollars 50."),
        ("to spokane, not Spokanes", "to Spo can, not Spokanes"),
    ],
)
def test_respelling(written, spoken):
    language = read_language(find_folder("flights", "en"))
    assert Respeller("Spokane = Spo can;", language.pronounce)(written) == spoken


def test_an_entry_with_no_pronunciation_is_refused():
    with pytest.raises(CallframeError, match="cannot read the pronunciation 'Spokane'"):
        Respeller("Spokane", {})
