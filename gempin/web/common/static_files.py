"""Serving the pages' files."""

import hashlib
import os
from pathlib import Path
from typing import Any

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import NotModifiedResponse, StaticFiles

from gempin.web.assets import MEDIA_TYPES, assets_of, index_page, static_folder
from gempin.web.common.http import HEADERS

ASK_EACH_TIME = HEADERS | {"Cache-Control": "no-cache"}


class PageFiles(StaticFiles):
    def file_response(self, full_path: str | os.PathLike[str], *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        response.headers.update(ASK_EACH_TIME)
        if media_type := MEDIA_TYPES.get(Path(full_path).suffix):
            response.headers["Content-Type"] = f"{media_type}; charset=utf-8"
        return response


def page_routes(page: str) -> list[BaseRoute]:
    """For `atlas` or `workbench`: its `index.html`, its own files and the common ones."""

    def index(request: Request) -> Response:
        return file_reply(request, index_page(page), "text/html")

    return [Route("/", index), Route("/index.html", index), *asset_routes(page)]


def asset_routes(page: str) -> list[BaseRoute]:
    folder = assets_of(page)
    return [Mount(f"/{folder}/{name}/static", PageFiles(directory=static_folder(name))) for name in (page, "common")]


def file_reply(request: Request, content: bytes, media_type: str = "application/json") -> Response:
    """For a file that is made, not read from disk."""
    headers = ASK_EACH_TIME | {"ETag": f'"{hashlib.sha256(content).hexdigest()[:20]}"'}
    if StaticFiles().is_not_modified(Headers(headers), request.headers):
        return NotModifiedResponse(Headers(headers))
    return Response(content, 200, headers, media_type)
