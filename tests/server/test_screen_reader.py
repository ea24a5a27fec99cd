"""The page as Chromium gives it to a screen reader, worked by keyboard alone."""

import re
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from tests.browsers import open_page

NEED_NAMES = {"button", "textbox", "combobox", "table", "region", "image", "heading", "columnheader"}


@dataclass
class Node:
    role: str
    name: str
    states: dict
    children: list

    def all(self, *roles):
        below = [node for child in self.children for node in child.all(*roles)]
        return [self, *below] if self.role in roles or not roles else below

    def names(self, *roles):
        return [node.name for node in self.all(*roles)]

    @property
    def text(self):
        return "".join(self.names("StaticText"))


def tree(page):
    listed = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    by_id = {node["nodeId"]: node for node in listed}

    def read(node):
        children = [
            part for child in node.get("childIds", []) if child in by_id for part in read(by_id[child])
        ]
        if node["ignored"]:
            return children
        states = {state["name"]: state["value"].get("value") for state in node.get("properties", [])}
        return [Node(node["role"]["value"], node.get("name", {}).get("value", ""), states, children)]

    (root,) = read(listed[0])
    unnamed = [
        node
        for node in root.all()
        if not node.name and (node.role in NEED_NAMES or node.states.get("focusable"))
    ]
    assert not unnamed
    return root


def focused(page):
    return [node for node in tree(page).all() if node.states.get("focused")][-1]


def tab_to(page, name, key="Tab"):
    for _ in range(40):
        page.keyboard.press(key)
        if (node := focused(page)).name.startswith(name):
            return node
    pytest.fail(f"the keyboard does not reach {name}")


def announced(page, words):
    expect(page.get_by_role("log")).to_contain_text(words)
    (log,) = tree(page).all("log")
    assert log.states["live"] == "polite"
    return log.text


def test_the_landmarks_and_controls_have_names_and_states(server):
    with open_page(server.url) as page:
        root = tree(page)
        assert [len(root.all(role)) for role in ("banner", "main", "complementary")] == [1, 1, 1]
        assert root.names("region") == ["Conversation", "Call controls"]
        assert [node.states["level"] for node in root.all("heading")] == [1, 2, 2]
        assert root.all("alert")[0].states["live"] == "assertive"
        assert not {"Hang up", "Keypad", "Mute the microphone"} & set(root.names("button"))
        for name, state, before, after in [
            ("Details", "expanded", True, False),
            ("Mute the voice", "pressed", "false", "true"),
        ]:
            assert tab_to(page, name).states[state] == before
            page.keyboard.press("Space")
            assert focused(page).states[state] == after
        tab_to(page, "Type a question")
        page.keyboard.type("look up my booking\n")
        announced(page, "code")
        tab_to(page, "Keypad", "Shift+Tab")
        page.keyboard.press("Enter")
        tab_to(page, "1")
        page.keyboard.type("407")
        (display,) = tree(page).all("status")
        assert (display.name, display.text, display.states["live"]) == ("Keys pressed", "407", "polite")
        page.keyboard.type("#")
        expect(page.locator(".keys")).to_have_text("You pressed 407#")
        tab_to(page, "End the chat", "Shift+Tab")
        page.keyboard.press("Enter")
        assert (announced(page, "ended"), focused(page).name) == ("The call has ended.", "Start call")


@pytest.mark.parametrize("width", [1280, 360])
def test_a_flight_is_found_in_the_table_and_booked(server, width):
    with open_page(server.url, viewport={"width": width, "height": 800}) as page:
        tab_to(page, "Type a question")
        page.keyboard.type("one way from Dallas to Atlanta on Thursday under 900 dollars\n")
        heard = announced(page, "Atlanta")
        (table,) = tree(page).all("table")
        headings, *rows = (row.names("columnheader", "rowheader", "cell") for row in table.all("row"))
        assert "Dallas to Atlanta" in table.name
        assert heard.endswith(f". {len(rows)} rows") or heard.endswith(f"? {len(rows)} rows")
        assert [row[0] for row in rows] == [
            f"Choose {number}: {row[1]}" for number, row in enumerate(rows, 1)
        ]
        third = dict(zip(headings, rows[2], strict=True))
        assert re.fullmatch(r"\d+:\d\d [AP]M", third["Leaves"])

        tab_to(page, "Choose 3", "Shift+Tab")
        page.keyboard.press("Enter")
        announced(page, third["Leaves"])
        assert focused(page).name == "Type a question"
        assert not tree(page).all("table")[0].all("button")
        for words, reply in [("book it", "last name"), ("Okafor", "Shall I book"), ("y", "booked")]:
            page.keyboard.type(f"{words}\n")
            heard = announced(page, reply)
        (code,) = re.findall(r"\b\d{6}\b", heard)
        assert code in tree(page).all("region")[0].text
