"""Keeps a turn of the page from overtaking the change that a visitor made just before it.

The request for another page has none of this page's controls, and it stops the run before it. So
it waits until that run has drawn something, by when the controls' callbacks have been called.
"""

import asyncio
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.parts import streamlit_internals

MOST_SECONDS = 5


class WaitForLastChange:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not scope["path"].endswith(streamlit_internals.SOCKET):
            return await self.app(scope, receive, send)
        last_page, has_started, has_drawn = None, False, asyncio.Event()

        async def send_and_note(message: Message) -> None:
            nonlocal has_started
            if not has_drawn.is_set():
                starts, draws = streamlit_internals.starts_or_draws(message.get("bytes") or b"")
                has_started = has_started or starts
                if has_started and draws:
                    has_drawn.set()
            await send(message)

        async def receive_in_turn() -> Message:
            nonlocal last_page, has_started
            message = await receive()
            if (page := streamlit_internals.page_asked_for(message.get("bytes") or b"")) is None:
                return message
            if last_page not in (None, page):
                with suppress(TimeoutError):
                    await asyncio.wait_for(has_drawn.wait(), MOST_SECONDS)
            last_page, has_started = page, False
            has_drawn.clear()
            return message

        await self.app(scope, receive_in_turn, send_and_note)
