"""The studio's studies pages."""

from aiohttp import web

routes = web.RouteTableDef()


def install(studio: web.Application) -> None:
    studio.add_routes(routes)


def install_for_participants(site: web.Application) -> None:
    """Their pages need no login."""
