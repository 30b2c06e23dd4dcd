"""Keeps the server from naming a large element that the browser has just forgotten.

Each request lists the elements that the browser has cached, and the answer only names those. But an
earlier answer that is still on its way can age one out of that cache, which kills the page. So the
browser keeps elements for long (.streamlit/config.toml), and the server hears only of recent ones.
"""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.parts import streamlit_internals

# In finished runs since an element was last sent or named.
OLDEST_NAMED = 2


class NameOnlyRecent:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not scope["path"].endswith(streamlit_internals.SOCKET):
            return await self.app(scope, receive, send)
        ages: dict[str, int] = {}

        async def send_and_note(message: Message) -> None:
            nonlocal ages
            element, ends_a_run = streamlit_internals.read_answer(message.get("bytes") or b"")
            if element:
                ages[element] = 0
            if ends_a_run:
                ages = {name: age + 1 for name, age in ages.items() if age < OLDEST_NAMED}
            await send(message)

        async def receive_recent() -> Message:
            message = await receive()
            if request := message.get("bytes"):
                message["bytes"] = streamlit_internals.listing_only(ages, request)
            return message

        await self.app(scope, receive_recent, send_and_note)
