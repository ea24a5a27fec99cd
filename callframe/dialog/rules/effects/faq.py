"""Effects for a question of the FAQ. It interrupts the request in hand, and changes nothing of it."""

from callframe.dialog.context.state import FaqOffer
from callframe.dialog.lookup.searches import Searches
from callframe.dialog.rules.effects.registry import change, effect
from callframe.dialog.rules.turn_state import TurnState


@effect
def offer_faq(call: TurnState, _: Searches) -> None:
    """Sets aside any offer to book, so that a yes to this question cannot set it off."""
    before = call.before
    asked, offer = (before.faq.asked, before.faq.offer) if before.faq else (before.asked, before.offer)
    if call.faq:
        change(call, faq=FaqOffer(call.faq.entries, asked, offer), faq_refused=call.faq.refused)


@effect
def leave_faq(call: TurnState, _: Searches) -> None:
    """Takes up any offer to book again, so the reply must end by repeating it."""
    interrupted = call.before.faq or call.before
    if interrupted.offer:
        change(call, offer=interrupted.offer, asked=interrupted.asked)
    change(call, faq_refused=call.faq.refused if call.faq else ())


@effect
def answer_faq(call: TurnState, searches: Searches) -> None:
    """The reply opens with the answer, which no template touches."""
    leave_faq(call, searches)
    change(call, failures=0, faq_refused=())
    call.verbatim = call.faq.entries[0].answer if call.faq and call.faq.entries else ""
