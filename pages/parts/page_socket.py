"""The one place where the server stands between a page and Streamlit on their WebSocket."""

from collections.abc import Callable, Sequence
from typing import Protocol

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.parts.streamlit_internals import SOCKET


class Filter(Protocol):
    def note_answer(self, sent: bytes) -> None: ...

    async def pass_on(self, request: bytes) -> bytes: ...


class FilterRequests:
    """Middleware that gives each connection filters of its own."""

    def __init__(self, app: ASGIApp, filters: Sequence[Callable[[], Filter]]) -> None:
        self.app, self.filters = app, filters

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not scope["path"].endswith(SOCKET):
            return await self.app(scope, receive, send)
        filters = [make() for make in self.filters]

        async def send_and_note(message: Message) -> None:
            if sent := message.get("bytes"):
                for one in filters:
                    one.note_answer(sent)
            await send(message)

        async def receive_filtered() -> Message:
            message = await receive()
            if message.get("bytes"):
                for one in filters:
                    message["bytes"] = await one.pass_on(message["bytes"])
            return message

        await self.app(scope, receive_filtered, send_and_note)
