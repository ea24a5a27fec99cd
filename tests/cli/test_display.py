from callframe.cli.display import MAX_ROWS_SHOWN, show_turn
from callframe.turn import Turn


def test_a_terminal_shows_the_written_reply_and_numbers_the_rows_it_can_pick(capsys):
    table = [{"Boat": f"[b]{letter}"} for letter in "abcdefghijklmn"]
    rows, picks = table * 5, ["that one"] * 14
    show_turn(
        Turn("answer", "Code 1 2.", written="Code 12.", rows=rows, table=table, table_length=14, picks=picks)
    )
    reply, _, _, *lines, count = (line.split() for line in capsys.readouterr().out.splitlines())
    assert reply == ["Code", "12."]
    assert lines == [[str(number), row["Boat"]] for number, row in enumerate(table[:MAX_ROWS_SHOWN], 1)]
    assert " ".join(count) == "... 14 rows in all"
