import pytest

from callframe.dialog.wording.spoken_forms import SpokenRule, spoken_form
from callframe.domain.files import Spec, read_spec
from callframe.tables.deriving.vocabulary import TEMPLATES


class Styles(Spec):
    spoken: dict[str, list[SpokenRule]]


RULES = read_spec([TEMPLATES / "en" / "spoken.yaml"], Styles).spoken


@pytest.mark.parametrize(
    ("style", "written", "said"),
    [
        ("address", "12 Elm Dr.", "12 Elm Drive"),
        ("address", "40 St Cross Rd", "40 Saint Cross Road"),
        ("address", "9 Dr. King Blvd Ste 4", "9 Doctor King Boulevard suite 4"),
        ("address", "5 W 42nd St, Apt 4B", "5 West 42nd Street, apartment 4B"),
        ("address", "3401 N. St. Louis Ave.", "34 oh 1 North Saint Louis Avenue"),
        ("address", "1500 E St NW", "15 hundred E Street Northwest"),
        ("address", "7 Oak Ct, Hartford, CT 06103", "7 Oak Court, Hartford, C T 0 6 1 0 3"),
        ("address", "2 High St, London SW1A 1AA", "2 High Street, London S W 1 A 1 A A"),
        ("address", "88 MAIN ST #2", "88 MAIN Street number 2"),
        ("code", "02134", "0 2 1 3 4"),
        ("code", "HW-004", "H W, 0 0 4"),
        ("code", "42", "42"),
        ("phone", "(555) 010-0001 x12", "5 5 5, 0 1 0, 0 0 0 1, extension 1 2"),
        ("phone", "Ask at the desk", "Ask at the desk"),
        ("contact", "ann_lee@example.org", "ann underscore lee at example dot org"),
        ("person", "Prof. Al Mock III", "Professor Al Mock the third"),
        ("category", "Rocky II", "Rocky 2"),
        ("category", "St. Mary's Dept Store", "Saint Mary's Department Store"),
        ("text", "Approx. 750g, w/ 1 lb of rice", "about 750 grams, with 1 pound of rice"),
        ("hours", "Summer Mon-Fri 9-6", "Summer Monday to Friday 9 to 6"),
    ],
)
def test_cells_as_people_say_them(style, written, said):
    assert spoken_form(written, [*RULES.get(style, []), *RULES["any"]]) == said
