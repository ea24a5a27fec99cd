"""The policy to beat: it asks for one slot at a time, takes only that slot, and confirms each value.

It understands with the same parser. Once the form is full, the agent reads the flights and books, so the
policy pays nothing extra for the choice of flight or for a late change of mind.
"""

from dataclasses import replace

from callframe.agent import Agent
from callframe.api import Conversation
from callframe.dialog.context import Context, Topic
from callframe.slu.frames import ANY, Fill, Frame
from callframe.turn import Turn

TASK = "request(flight)"
FORM = (
    "origin",
    "destination",
    "date",
    "depart_time",
    "trip",
    "return_date",
    "return_time",
    "passengers",
    "cabin",
    "name",
)


class FormFilling:
    def __init__(self, agent: Agent, conversation: Conversation) -> None:
        self._agent, self._conversation = agent, conversation
        self._open = list(FORM)
        self._filled: tuple[Fill, ...] = ()
        self._heard: tuple[Fill, ...] = ()

    def greet(self) -> Turn:
        return Turn("ask", "", state={"task": TASK, "expected": self._open[0]})

    def say(self, text: str) -> Turn:
        if not self._open:
            return self._conversation.say(text)
        slot = self._open[0]
        context = Context(Topic(TASK, self._filled), expected=None if self._heard else slot)
        fills = [fill for frame in self._agent.explain(context, text).frames for fill in frame.fills]
        answers = [fill.value for fill in fills if fill.slot == "answer"]
        if self._heard and answers == ["yes"]:
            return self._next()
        self._heard = tuple(fill for fill in fills if fill.slot == slot)
        if not self._heard and (ANY in answers or slot.endswith("_time")):
            self._heard = (Fill(slot, ANY, ANY),)
        if not self._heard:
            return self.greet()
        return Turn("confirm", "", state={"pending": [Frame(None, self._heard).to_json()]})

    def _next(self) -> Turn:
        self._filled, self._heard = self._filled + self._heard, ()
        one_way = Fill("trip", "trip", "one_way") in self._filled
        self._open = [slot for slot in self._open[1:] if not (one_way and slot.startswith("return_"))]
        if self._open:
            return self.greet()
        self._conversation.context = replace(self._conversation.context, topic=Topic(TASK, self._filled))
        return self._conversation.say("book")
