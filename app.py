"""GDSSL Explorer. Start it with `streamlit run app.py`."""

from copy import copy
from functools import cache

import streamlit as st
from starlette.middleware import Middleware

from pages.parts import (
    browser_cookie,
    cached_elements,
    download_route,
    first_script,
    frame,
    page_socket,
    page_turns,
    served_files,
    server,
    vote_routes,
)

# Start leads into the numbered sections, and each of their pages to the next.
PAGES = {
    "": [("start", "Start"), ("lessons", "Lessons"), ("glossary", "Glossary")],
    "1 · GDSSL step by step": [
        ("data", "Data"),
        ("graphs", "Graphs"),
        ("propagation", "Propagation"),
        ("soft_labels", "Soft labels"),
        ("learner", "Learner"),
        ("lambda_and_t", "λ and T"),
        ("by_hand", "By hand"),
    ],
    "2 · Classical and neural": [
        ("unlabelled_data", "Can unlabelled data help?"),
        ("self_training", "Self-training"),
        ("yarowsky", "Yarowsky's rules"),
        ("co_training", "Co-training"),
        ("low_density", "Entropy and transductive SVM"),
        ("graph_only", "Graph only"),
        ("consistency", "Consistency training"),
        ("all_methods", "All methods"),
    ],
    "3 · Does it hold up?": [
        ("gain", "Where the gain comes from"),
        ("trust", "When to trust a teacher"),
        ("compare", "Compare"),
        ("paper", "The paper's tables"),
        ("theory", "Theory"),
    ],
    "4 · Your data": [("draw", "Draw"), ("upload", "Upload"), ("take_away", "Take away")],
}


@cache
def _page(name: str, title: str) -> st.Page:
    return st.Page(f"pages/{name}.py", title=title)


def main() -> None:
    # Each run marks the page that it shows, so it needs copies of its own.
    sections = {section: [copy(_page(*page)) for page in pages] for section, pages in PAGES.items()}
    frame.run(sections)


if __name__ == "__main__":
    # Streamlit's test runner executes this file as a plain script.
    main()
else:
    # As an App, so that a deep link to a cold server still passes through `main`.
    app = st.App(
        main,
        routes=[served_files.ROUTE, download_route.ROUTE, *vote_routes.routes()],
        middleware=[
            Middleware(browser_cookie.SetCookie),
            Middleware(first_script.AddFirstScript),
            Middleware(
                page_socket.FilterRequests,
                filters=[page_turns.WaitForLastChange, cached_elements.NameOnlyRecent],
            ),
        ],
        lifespan=server.lifespan,
        on_script_error=server.apologise,
    )
