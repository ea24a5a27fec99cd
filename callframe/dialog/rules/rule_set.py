"""A domain's dialog rules: read, checked, put in order and tested against a turn."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from callframe.db.query.rules import SqlRules
from callframe.dialog.rules.effects import EFFECTS
from callframe.dialog.spec import DialogFile, DialogRule
from callframe.dialog.transactions.declarations import mistakes_in
from callframe.dialog.wording.phrases import Wording
from callframe.dialog.wording.templates import Macro, Macros
from callframe.domain.files import KeyPath, mistake, read_spec
from callframe.domain.folder import Folder
from callframe.errors import DomainError
from callframe.slu.frames.rules import FrameRules


class RuleSet:
    def __init__(self, folder: Folder, frames: FrameRules, sql: SqlRules, wording: Wording) -> None:
        self._paths = folder.dialog_files()
        self.spec = read_spec(self._paths, DialogFile)
        self.rules = self._in_order()
        self._check_rules(wording)
        self._check_slots(frames)
        if problem := next(mistakes_in(self.spec, frames, sql, wording), None):
            raise mistake(self._paths, *problem)
        tests = (_as_macro(number, rule) for number, rule in enumerate(self.rules))
        self._conditions = Macros(self._paths, list(tests), {})

    def compile(self) -> None:
        self._conditions.compile()

    def conditions(self, call: object) -> Iterator[tuple[DialogRule, Callable[[], str]]]:
        """Each rule in order, with a test of its `when`. It is a mistake to get past the last."""
        holds = self._conditions.bind(call=call)
        yield from ((rule, partial(holds, f"rule_{number}")) for number, rule in enumerate(self.rules))
        raise mistake(self._paths, ["rules"], "no rule with an act fits this turn")

    def mistake_in(self, rule: DialogRule, problem: str) -> DomainError:
        return mistake(self._paths, ["rules", {"name": rule.name}], problem)

    def _in_order(self) -> list[DialogRule]:
        ordered = [rule for rule in self.spec.rules if not rule.before]
        unplaced = [rule for rule in self.spec.rules if rule.before]
        while unplaced:  # a rule may go before one of a lower layer, which has first to find its own place
            placed = {rule.name for rule in ordered}
            if not (ready := [rule for rule in unplaced if rule.before in placed]):
                names = {rule.name for rule in self.spec.rules}
                rule = min(unplaced, key=lambda rule: rule.before in names)
                raise self.mistake_in(rule, f"there is no rule named {rule.before!r}")
            for rule in ready:
                ordered.insert([other.name for other in ordered].index(str(rule.before)), rule)
            unplaced = [rule for rule in unplaced if rule.before not in placed]
        return ordered

    def _check_rules(self, wording: Wording) -> None:
        for number, rule in enumerate(self.rules):
            if rule.skip_to and rule.skip_to not in (later.name for later in self.rules[number + 1 :]):
                raise self.mistake_in(rule, f"there is no rule named {rule.skip_to!r} after this one")
            for name in rule.do:
                if name not in EFFECTS:
                    raise self.mistake_in(rule, f"no effect {name!r}: there are {', '.join(EFFECTS)}")
            if rule.act and (rule.say or rule.name) not in wording.phrases:
                raise self.mistake_in(rule, f"wording.yaml has no phrase {rule.say or rule.name!r}")

    def _check_slots(self, frames: FrameRules) -> None:
        for intent in self.spec.tasks:
            if intent not in frames.cases:
                raise mistake(self._paths, ["tasks", intent], f"there is no frame named {intent!r}")
        for keys, slots in self._slots_named():
            for slot in slots:
                if slot not in frames.slots:
                    raise mistake(self._paths, keys, f"there is no slot named {slot!r}")

    def _slots_named(self) -> Iterator[tuple[KeyPath, Iterable[str]]]:
        spec = self.spec
        for name in ("subject", "beside_identity", "passing", "keypad"):
            yield [name], getattr(spec, name)
        yield ["outdates"], (slot for new, old in spec.outdates.items() for slot in (new, *old))
        for intent, task in spec.tasks.items():
            slots = (*task.needs, *task.enough, *task.borrow, *task.passing, *task.narrow, *task.relax)
            yield ["tasks", intent], slots
        if item := spec.second_item:
            yield ["second_item"], (*item.slots, *item.slots.values(), *item.swap, *item.keep)
        if timetable := spec.timetable:
            yield ["timetable"], (timetable.date, *timetable.times, timetable.not_before, timetable.next)


def _as_macro(number: int, rule: DialogRule) -> Macro:
    return Macro(
        f"rule_{number}", f"{{{{ 1 if ({rule.when}) else '' }}}}", ["rules", {"name": rule.name}, "when"]
    )
