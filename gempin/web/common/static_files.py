"""Serving the pages' files."""

import hashlib
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import NotModifiedResponse, StaticFiles

from gempin.web.assets import MEDIA_TYPES, assets_of, index_page, static_files
from gempin.web.common.http import HEADERS

ASK_EACH_TIME = HEADERS | {"Cache-Control": "no-cache"}
KEEP_FOR_GOOD = HEADERS | {"Cache-Control": "max-age=31536000, immutable"}


def page_routes(page: str) -> list[BaseRoute]:
    """For `atlas` or `workbench`: its `index.html`, its own files and the common ones."""

    def index(request: Request) -> Response:
        return file_reply(request, index_page(page), "text/html")

    return [Route("/", index), Route("/index.html", index), asset_route(page)]


def asset_route(page: str) -> Route:
    files = static_files(page)

    async def endpoint(request: Request) -> Response:
        if (name := request.path_params["name"]) not in files:
            raise HTTPException(404)
        return Response(files[name], 200, KEEP_FOR_GOOD, f"{MEDIA_TYPES[Path(name).suffix]}; charset=utf-8")

    return Route(f"/{assets_of(page)}/{{name:path}}", endpoint)


def file_reply(request: Request, content: bytes, media_type: str = "application/json") -> Response:
    """For a file that is made, not read from disk."""
    headers = ASK_EACH_TIME | {"ETag": f'"{hashlib.sha256(content).hexdigest()[:20]}"'}
    if StaticFiles().is_not_modified(Headers(headers), request.headers):
        return NotModifiedResponse(Headers(headers))
    return Response(content, 200, headers, media_type)
