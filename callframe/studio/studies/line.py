"""A participant's line: the browser's, with nothing that tells them their condition."""

from callframe.call.options import CallOptions
from callframe.call.screen import ScreenEvent, TurnAnswered, TurnTimed
from callframe.db.store.studies.outcomes import task_name
from callframe.db.store.studies.studies import Participant, Study
from callframe.server.lines.browser import BrowserLine, write_screen_event
from callframe.server.network.websocket import WebSocketWriter

_SHOWN = ("reply", "written", "masked", "table", "table_length", "picks", "row_count")


def call_options(study: Study, participant: Participant, card: int) -> CallOptions:
    condition = next(one for one in study.design.conditions if one.name == participant.condition)
    return CallOptions(
        caller=participant.caller,
        condition=condition.name,
        task=task_name(card),
        prompts=condition.prompts,
        answer=condition.answer,
        may_record=study.design.record,
    )


class ParticipantLine(BrowserLine):
    def __init__(self, connection: WebSocketWriter, options: CallOptions) -> None:
        super().__init__(connection)
        self.options = options

    def show(self, screen_event: ScreenEvent) -> None:
        if isinstance(screen_event, TurnTimed):
            return
        message = write_screen_event(screen_event)
        if isinstance(screen_event, TurnAnswered):
            shown = {name: value for name, value in message["turn"].items() if name in _SHOWN}
            message["turn"] = shown | {"transcript": screen_event.turn.said, "hypotheses": []}
        self._connection.send(message)
