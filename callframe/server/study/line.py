"""A participant's line: the browser's, with nothing that tells them their condition."""

from callframe.db.studies.outcomes import task_name
from callframe.db.studies.studies import Participant, Study
from callframe.server.lines.browser import BrowserLine, write_sight
from callframe.server.screen import Answered, Sight, Timed
from callframe.server.terms import Terms
from callframe.server.websocket import Connection

_SHOWN = ("reply", "written", "masked", "table", "table_length", "picks", "row_count")


def terms_of(study: Study, participant: Participant, card: int) -> Terms:
    condition = next(one for one in study.design.conditions if one.name == participant.condition)
    return Terms(
        caller=participant.caller,
        condition=condition.name,
        task=task_name(card),
        prompts=condition.prompts,
        answer=condition.answer,
        may_record=study.design.record,
    )


class ParticipantLine(BrowserLine):
    def __init__(self, connection: Connection, terms: Terms) -> None:
        super().__init__(connection)
        self.terms = terms

    def show(self, sight: Sight) -> None:
        if isinstance(sight, Timed):
            return
        message = write_sight(sight)
        if isinstance(sight, Answered):
            shown = {name: value for name, value in message["turn"].items() if name in _SHOWN}
            message["turn"] = shown | {"transcript": sight.turn.said, "hypotheses": []}
        self._connection.send(message)
