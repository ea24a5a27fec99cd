from callframe.studio.studies.cards import make_cards


def test_a_table_gets_cards_in_its_own_words(tours):
    cards = make_cards(tours, 12, 0)
    assert len({tuple(card.facts) for card in cards}) == 12
    assert all("tour" in card.goal for card in cards)
    labels = {label for card in cards for label, _ in card.facts}
    assert labels > {"Tour", "To learn"}
    assert labels <= {
        "To learn",
        "Preference",
        *map(str.capitalize, tours.wording.spec.words["label"].values()),
    }
