"""The dialog manager: the first rule that fits and has an act decides the turn."""

from dataclasses import dataclass, replace
from datetime import date

from callframe.dialog.answers import Answer, Source
from callframe.dialog.context import Context
from callframe.dialog.situation import EFFECTS, Situation
from callframe.dialog.spec import DialogFile, Rule
from callframe.dialog.templates import Macro, Macros
from callframe.dialog.topics import Topics
from callframe.dialog.wording import Wording
from callframe.domain.files import mistake, read_spec
from callframe.domain.folder import Folder
from callframe.slu.frame_rules import FrameRules
from callframe.slu.frames import Reading
from callframe.slu.moment import Moment


@dataclass(frozen=True)
class Move:
    context: Context
    act: str
    rule: str
    reply: str
    answers: list[Answer]
    ends_call: bool


class Manager:
    def __init__(self, folder: Folder, frames: FrameRules, source: Source, wording: Wording) -> None:
        self._paths = folder.shared_files("dialog.yaml")
        self._spec = read_spec(self._paths, DialogFile)
        self._source, self._wording = source, wording
        self._signals = {name for name, slot in frames.slots.items() if slot.type == "signal"}
        slots_of = {intent: {case.slot for case in cases} for intent, cases in frames.cases.items()}
        self._topics = Topics(self._spec, slots_of, frames.spec.default, source.builder.rules.order_slot)
        self._check(frames)
        conditions = [
            Macro(
                f"rule_{number}",
                f"{{{{ 1 if ({rule.when}) else '' }}}}",
                ["rules", {"name": rule.name}, "when"],
            )
            for number, rule in enumerate(self._spec.rules)
        ]
        self._conditions = Macros(self._paths, conditions, {})

    def moment(self, context: Context, today: date) -> Moment:
        return Moment(
            today,
            context.topic.task,
            context.expected,
            self._topics.active(context.topic),
            context.said,
            context.denied,
            context.beliefs,
        )

    def step(self, context: Context, event: str, reading: Reading, today: date) -> Move:
        call = Situation(
            self._spec, self._topics, self._source, self._signals, context, event, reading, today
        )
        holds = self._conditions.bind(call=call)
        for number, rule in enumerate(self._spec.rules):
            if holds(f"rule_{number}"):
                for effect in rule.do:
                    call.apply(effect)
                if rule.act:
                    return self._move(call, rule, rule.act)
        raise mistake(self._paths, ["rules"], "no rule with an act fits this turn")

    def _move(self, call: Situation, rule: Rule, act: str) -> Move:
        reply = self._wording.say(rule.say or rule.name, call)
        answers = call.answers if rule.rows else []
        kept = call.before.last_reply if "wait" in rule.do else reply
        return Move(replace(call.after, last_reply=kept), act, rule.name, reply, answers, call.ends_call)

    def _check(self, frames: FrameRules) -> None:
        for rule in self._spec.rules:
            keys = ["rules", {"name": rule.name}]
            for effect in rule.do:
                if effect not in EFFECTS:
                    raise mistake(self._paths, keys, f"no effect {effect!r}: there are {', '.join(EFFECTS)}")
            if rule.act and (rule.say or rule.name) not in self._wording.phrases:
                raise mistake(self._paths, keys, f"wording.yaml has no phrase {rule.say or rule.name!r}")
        for intent, task in self._spec.tasks.items():
            if intent not in frames.cases:
                raise mistake(self._paths, ["tasks", intent], f"there is no frame named {intent!r}")
            for slot in (*task.needs, *task.enough, *task.borrow, *task.passing, *task.narrow, *task.relax):
                if slot not in frames.slots:
                    raise mistake(self._paths, ["tasks", intent], f"there is no slot named {slot!r}")
