"""The kinds of plan, by the name that a transaction's `plan` gives."""

from callframe.dialog.context.state import Context, Topic
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.transactions.diary.plan import DiaryPlan
from callframe.dialog.transactions.orders.plan import ItemsPlan
from callframe.dialog.transactions.plan import TransactionPlan
from callframe.dialog.transactions.rows import RowsPlan

PLANS: dict[str, type[TransactionPlan]] = {
    "form": TransactionPlan,
    "items": ItemsPlan,
    "rows": RowsPlan,
    "slots": DiaryPlan,
}


def plan_for(name: str | None, searches: Searches, topic: Topic, context: Context) -> TransactionPlan | None:
    spec = searches.spec.transactions.get(name or "")
    return PLANS[spec.plan](str(name), spec, searches, topic, context) if spec else None
