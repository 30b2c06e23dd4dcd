"""Serves the copy of Plotly's script that its Python package holds."""

import gzip
from functools import cache

from plotly.offline import get_plotlyjs, get_plotlyjs_version
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

FILE_NAME = f"plotly-{get_plotlyjs_version()}.min.js"


@cache
def compressed_script() -> bytes:
    return gzip.compress(get_plotlyjs().encode(), compresslevel=3)


def _respond(_: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(compressed_script(), media_type="text/javascript", headers=headers)


# Under any prefix, as the app may be served below a base path.
ROUTE = Route("/{prefix:path}" + FILE_NAME, _respond)
