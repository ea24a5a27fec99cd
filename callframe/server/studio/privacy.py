"""The studio's privacy pages."""

from aiohttp import web

routes = web.RouteTableDef()


def install(studio: web.Application) -> None:
    studio.add_routes(routes)
