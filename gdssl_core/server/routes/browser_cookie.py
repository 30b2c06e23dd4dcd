"""Gives each browser a random secret, which is all that leads to its uploads, lectures and votes.

It is a cookie, so it outlasts a reload, reaches every process of the server, and is in no link.
"""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

NAME = "gdssl_browser"
# Every page load renews it. It has to outlast a lecturer's drafts, and browsers allow 400 days.
SECONDS_KEPT = 365 * 24 * 3600


def new_secret() -> str:
    return secrets.token_hex(32)


def secret_in(cookies: Mapping[str, str]) -> str | None:
    # Under Streamlit's test runner, the cookies are a mock that holds no text.
    given = str(cookies.get(NAME))
    return given if re.fullmatch("[0-9a-f]{64}", given) else None


class SetCookie:
    """Middleware that sends the cookie with the app's page, which no proxy may then keep."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    cookie = f"{NAME}={secret_in(request.cookies) or new_secret()}"
                    rules = f"Max-Age={SECONDS_KEPT}; Path=/; HttpOnly; SameSite=Lax"
                    if request.url.is_secure:
                        rules += "; Secure"
                    headers.append("set-cookie", f"{cookie}; {rules}")
                    headers["cache-control"] = "private, no-store"
            await send(message)

        await self.app(scope, receive, send_with_cookie)
