"""`dialog.yaml`: what each task needs, and the rules that choose what to do."""

from callframe.domain.files import Spec


class Narrowing(Spec):
    column: str
    step: int | None = None  # groups a numeric column into bands of this width


class SecondLeg(Spec):
    """A second look-up that some slots ask for, such as the way back."""

    when: list[str]
    rename: dict[str, str]
    keep: list[str] = []


class Task(Spec):
    needs: list[str] = []  # asked for in this order
    enough: list[str] = []  # any of these makes the needs unnecessary
    aside: bool = False  # a side question: it neither uses nor changes the main request
    borrow: dict[str, list[str]] = {}  # for a missing slot, earlier slots that can stand in
    passing: list[str] = []  # slots that belong to this question and not to the next
    narrow: dict[str, Narrowing] = {}  # slots to ask for when there are many rows
    relax: list[str] = []  # slots to try without when there are none, in this order
    implies: dict[str, dict[str, str]] = {}  # a slot that only stands for values of other slots here
    second_leg: SecondLeg | None = None


class Rule(Spec):
    name: str
    when: str = "true"
    do: list[str] = []
    act: str | None = None  # without one, the rules below are tried too
    say: str | None = None  # a phrase of wording.yaml; by default the one named like the rule
    rows: bool = False  # the turn's record holds the query and its rows


class DialogFile(Spec):
    tasks: dict[str, Task] = {}
    subject: list[str] = []  # slots that say what a request is about; new values start afresh
    identity: str | None = None  # the slot, and column, that names one row
    passing: list[str] = []
    confirm_below: float = 0.5
    page: int = 3  # rows read out at a time
    many: int = 6  # more rows than this are narrowed before any is read
    rules: list[Rule]
