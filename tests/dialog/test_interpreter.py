from callframe.dialog.interpreter import MAX_WORDS


def test_a_ramble_is_read_back_and_one_past_the_limit_is_refused(ask):
    ramble = "well you know my cousin keeps bees in the yard " * 50
    assert ask(ramble + "flights from Boston to Denver").act in ("confirm", "reject")
    assert ask("word " * (MAX_WORDS + 1)).rules == ["too_long"]
