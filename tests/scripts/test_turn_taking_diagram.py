from turn_taking_diagram import PAGE, redrawn

from callframe.call.turn_taking.states import State


def test_the_manual_s_diagram_is_that_of_the_table():
    page = PAGE.read_text(encoding="utf-8")
    assert page == redrawn(page), "run python scripts/turn_taking_diagram.py"
    assert all(state.name in page for state in State)
