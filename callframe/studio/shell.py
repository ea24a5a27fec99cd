"""What every page of the studio is given."""

import asyncio
from pathlib import Path
from typing import Any

from aiohttp import web
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from callframe.call.services import Services
from callframe.db.store.labels.utterances import Utterances
from callframe.server.call_manager import CallManager

ROOT = "/studio"
CALL_MANAGER = web.AppKey("call_manager", CallManager)
OWN_ROOT = web.AppKey("own_root", Path)  # of the line that the Line page edits, if any
AUTHOR = web.RequestKey("author", str)
CSRF = web.RequestKey("csrf", str)

templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def services_of(request: web.Request) -> Services:
    """Those that a new call would get."""
    return request.config_dict[CALL_MANAGER].services


def utterances_of(services: Services) -> Utterances:
    return Utterances(services.store, services.agent.settings.domain, services.agent.settings.language)


async def render(request: web.Request, template: str, *, status: int = 200, **values: Any) -> web.Response:
    """In a thread, since a long page would hold up the audio of calls."""
    root = services_of(request).agent.lexicon.folder.root
    known = {
        "author": request.get(AUTHOR),
        "csrf": request.get(CSRF),
        "path": request.path,
        "about": services_of(request).agent.about,
        "offers_line": request.config_dict.get(OWN_ROOT, root) != root,
        "has_faq": services_of(request).agent.faq is not None,
    }
    html = await asyncio.to_thread(lambda: templates.get_template(template).render(known | values))
    return web.Response(text=html, content_type="text/html", status=status)


def redirect(path: str) -> web.HTTPSeeOther:
    """To raise after a form has been dealt with. The path is within the studio."""
    return web.HTTPSeeOther(ROOT + path)
