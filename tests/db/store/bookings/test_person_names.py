import pytest

from callframe.db.store.bookings.person_names import same_person


@pytest.mark.parametrize(
    ("booked", "given"),
    [
        ("Carl Webb Sr", "Webb"),
        ("Webb", "Dr. Carl Webb, Jr."),
        ("Peña-Ruiz", "Pena"),
        ("Peña-Ruiz", "Ruiz"),
        ("Peña-Ruiz", "Penaruiz"),
        ("Ana Torres Ruiz", "Torres"),
        ("O’Hara", "Ohara"),
        ("Di Marco", "DiMarco"),
        ("Sørensen", "Sorensen"),
        ("St John", "Saint John"),
        # As earlier versions stored them.
        ("carl webb jr", "Webb"),
        ("mrs webb", "Mrs Webb"),
        ("torres ruiz", "Torres"),
        ("pena ruiz", "Peña-Ruiz"),
        ("l a rosa", "La Rosa"),
        ("m a", "Ma"),
        ("saint john", "St. John"),
        ("de amour", "D'Amour"),
    ],
)
def test_a_last_name_finds_its_booking(booked, given):
    assert same_person(booked, given)


@pytest.mark.parametrize(
    ("booked", "given"),
    [
        ("Carl Webb Jr", "Jr"),
        ("carl webb junior", "Junior"),
        ("Carl Webb Jr", "Reed Jr"),
        ("Carl Webb Jr", "Carl"),
        ("Carl Webb", "Ada Webb"),
        ("dr webb", "Dr"),
        ("Jean-Luc Morel", "Jean"),
        ("Al-Farsi", "Al"),
        ("Di Marco", "Di"),
        ("m a", "A"),
        ("Webb", "Web"),
        ("", ""),
        ("", "Webb"),
    ],
)
def test_nothing_else_does(booked, given):
    assert not same_person(booked, given)
