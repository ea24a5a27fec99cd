import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callframe.domain.folder import COMMON, Folder
from callframe.domain.text.normalise import Normaliser
from callframe.domain.text.tokeniser import BREAK
from callframe.errors import DomainError

READINGS = """
Um, I'd like to, er, go => i would like to go
What’s that? I don't know => what is that i do not know
Delta's and O'Hare's => delta and o'hare
St. Louis, Ft Worth => saint louis fort worth
OK, non-stop => okay nonstop
uh huh => uh huh
MONTRÉAL \uff06 Tromsø => montreal and tromso
Йошкар 東京 हिन्दी => йошкар 東京 हिन्दी
to [unk] on [unk]. => to [unk] on [unk]
i am here => i am here
nine uh am => nine a m
five o clock am => five o'clock a m
six pm => six p m
9:30 a.m. => nine thirty a m
9.30pm => nine thirty p m
at 9.30 => at nine thirty
1230pm => twelve thirty p m
9:00 AM => nine a m
9:00 => nine o'clock
17:30 => seventeen thirty hours
17:00 => seventeen hundred hours
00:05 => twelve oh five a m
5-7pm => five to seven p m
5pm-7pm => five p m to seven p m
$250 => two hundred fifty dollars
250 dollars => two hundred fifty dollars
$1 => one dollar
$1,200.50 => one thousand two hundred dollars and fifty cents
$20.00 => twenty dollars
$1.5 million => one point five million dollars
100-250 dollars => one hundred to two hundred fifty dollars
July 4th => july fourth
7/23 => july twenty third
7/23/1991 => july twenty third nineteen ninety one
23.7.2005 => july twenty third two thousand five
2027-01-02 => january second twenty twenty seven
230 => two thirty
1505 => fifteen oh five
1200 => twelve hundred
300 => three hundred
1000 => one thousand
0800 => oh eight hundred
12,345 => twelve thousand three hundred forty five
90210 => nine zero two one zero
٤٢ => forty two
-2.75 => minus two point seven five
1½ => one and a half
#296 => number two ninety six
(412) 555-0100 => four one two five five five zero one zero zero
DC-10 => d c ten
ap/57 => a p fifty seven
73s => seventy three s
d9s => d nine s
737's => seven thirty seven
flight296 => flight two ninety six
may5 => may five
may 20 5pm => may twenty | five p m
20 uh 5pm => twenty | five p m
July 4, 1991 => july four | nineteen ninety one
under 200 one way => under two hundred | one way
this | that => this that
"""


@pytest.fixture(scope="module")
def english():
    return Normaliser(Folder(COMMON, "en"))


def normaliser_with(root, text, language="en"):
    (root / language).mkdir()
    (root / language / "normalise.yaml").write_text(text, encoding="utf-8")
    return Normaliser(Folder(root, language))


@pytest.mark.parametrize(("typed", "spoken"), [line.split(" => ") for line in READINGS.strip().splitlines()])
def test_typed_text_reads_as_it_is_spoken(english, typed, spoken):
    assert english.words(typed) == tuple(spoken.split())


@pytest.mark.parametrize("text", ["", " \n", "um", "?!", "\x00\ud800", "❤️"])
def test_text_with_nothing_said_has_no_words(english, text):
    assert english.words(text) == ()


def test_spoken_words_keep_contractions_and_fillers(english):
    assert english.spoken("Um, I'd like 2") == ("um", "i'd", "like", "two")


def test_a_number_too_long_for_words_is_read_by_digit(english):
    assert english.words("$" + "7" * 5000)[-5000:] == ("seven",) * 5000


@given(st.text() | st.text("0159 $.,:/-()#'apmst", max_size=30))
def test_any_text_becomes_words_without_digits(english, text):
    words = english.words(text)
    assert all(re.fullmatch(r"[^\s\dA-Z]+", word) for word in words)
    assert BREAK not in words[:1] + words[-1:]


@given(st.lists(st.sampled_from(["I'd", "St.", "5pm", "nine", "am", "o clock", "$12", "x's", "ok", "um"])))
def test_normalised_words_stay_as_they_are(english, parts):
    words = english.words(" ".join(parts))
    assert english.words(" ".join(words)) == tuple(word for word in words if word != BREAK)


def test_a_domain_adds_rules_and_overrides_common_ones(tmp_path):
    rules = r"""
synonyms: {st: street, take away: takeaway, take away food: meal}
typed: [{match: '(\d)\*', say: '{1:cardinal} star'}]
"""
    words = normaliser_with(tmp_path, rules).words("um, 4* take-away food or take away on Mill St.")
    assert " ".join(words) == "four star meal or takeaway on mill street"


def test_another_language_needs_data_alone(tmp_path):
    rules = """{fillers: [äh], typed: [{match: '€', say: euro}]}"""
    assert normaliser_with(tmp_path, rules, "de").words("Äh, 12 €") == ("zwolf", "euro")


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        ("synonyms:\n  sainte: st", "'st' is itself rewritten"),
        ("synonyms:\n  b2b: trade", "must be words"),
        ("typed:\n  - {match: '(', say: x}", "regular expression"),
        ("typed:\n  - {match: 'x*', say: x}", "at least one character"),
        ("typed:\n  - {match: x, say: '{1}'}", "no group 1"),
        ("readings:\n  loop: [{match: x, say: '{0:loop}'}]", "no reading 'loop'"),
        ("fillers: []\nfiller: [ha]", "not permitted"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, rules, problem):
    with pytest.raises(DomainError, match=f"{re.escape(str(tmp_path))}/en/normalise.yaml:2: .*{problem}"):
        normaliser_with(tmp_path, rules)
