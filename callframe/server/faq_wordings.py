"""Gives a running line the wordings that were added to its FAQ in the studio, on any server."""

from callframe.call.services import Services
from callframe.db.store.faq_wordings import FaqWordings


def faq_wordings_of(services: Services) -> FaqWordings:
    return FaqWordings(services.store, services.agent.settings.domain, services.agent.settings.language)


def follow_faq_wordings(services: Services) -> None:
    """It blocks. Calls in progress get the change too."""
    if faq := services.agent.faq:
        added = tuple((one.question, one.words) for one in faq_wordings_of(services).all())
        if added != faq.matcher.added:
            faq.matcher = faq.matcher.with_wordings(added)
