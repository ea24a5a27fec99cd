"""A shop's export, asked as callers ask. The table and sentences are model-written."""

from contextlib import closing

from tests.tables.conftest import open_line

EXPORT = """Handle,Title,Tags,Option1 Name,Option1 Value,Variant Inventory Qty,Variant Price,Description
mug,Tall Mug,"Kitchen, Gift",Size,Small,3,$4.50,\
A stoneware cup that is glazed by hand and comes in two sizes for your tea
mug,,,,Large,0,$0.75,
beaker,Beaker,"Mug, Kitchen",Title,Default Title,9,$6,\
Made of clear recycled glass and safe to put in any dishwasher at home
lamp,Desk Lamp,"Office, Gift",Title,Default Title,5,$30,\
A brass light with a long jointed arm and a heavy base that stays put
"""
REPLIES = {
    "how many items are in stock altogether": "17 in stock altogether",
    "how many products are in stock": "There are three items in stock.",
    "how many gifts do you have left": "That is 8 in stock altogether",
    "what is your stock worth": "is $217.50.",
    "can I get ten of the desk lamps": "No. Desk Lamp has 5 in stock.",
    "I need at least six of the beakers": "Yes. Beaker has 9 in stock.",
    "order two beakers": "Yes. Beaker has 9 in stock.",
    "how much are three beakers": "Three come to $18.",
    "is the beaker still available": "Yes. Beaker has 9 in stock.",
    "is the beaker sold out": "No. Beaker has 9 in stock.",
    "the tall mug and the beaker, how much altogether": "I can't add them up without knowing which you mean.",
}


def test_tags_stock_and_variants(tmp_path):
    with closing(open_line(tmp_path, EXPORT)) as line:

        def titles(text):
            return [row["title"] for row in line(text).rows]

        assert titles("what mugs do you have") == ["Tall Mug", "Tall Mug", "Beaker"]
        assert titles("I need four mugs") == ["Beaker"]
        assert titles("what is in stock") == ["Tall Mug", "Beaker", "Desk Lamp"]
        turn = line("how much is the tall mug")
        assert turn.reply.endswith("one Small, for 4 dollars 50; and one Large, for 75 cents, out of stock.")
        assert turn.written.endswith("one Small, for $4.50; and one Large, for $0.75, out of stock.")
        assert line("how much are the beaker and the desk lamp").written.endswith(
            "Beaker, for $6; and Desk Lamp, for $30."
        )
        assert titles("what is out of stock") == ["Tall Mug"]
        assert line("how much are the beakers", "are they in stock").reply.endswith("Beaker has 9 in stock.")
        assert line("when will the beaker be back in stock").reply == "Beaker has 9 in stock."
        assert line("how much is the beaker", "how many are left").reply == "Beaker has 9 in stock."
        assert titles("a gift for my office") == ["Desk Lamp"]
        assert line("a mug for my office").act == "confirm"
        assert line("how much are the three kinds of mugs").act == "confirm"
        for text, reply in REPLIES.items():
            turn = line(text)
            assert reply in (turn.written or turn.reply)
