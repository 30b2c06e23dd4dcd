"""The pages of the app, in the order of its menu."""

from copy import copy
from functools import cache

import streamlit as st

from gdssl_core.scene.methods import METHOD_PAGES

# Each page leads to the next. A newcomer's path is Home, the steps and the other methods.
PAGES = {
    "": [("start", "Home")],
    "Steps": [
        ("data", "Data"),
        ("graphs", "Graphs"),
        ("propagation", "Propagation"),
        ("soft_labels", "Soft labels"),
        ("learner", "Learner"),
        ("lambda_and_t", "λ and T"),
        ("by_hand", "By hand"),
    ],
    "Other methods": [
        ("unlabelled_data", "Can unlabelled data help?"),
        *((page.name, page.title) for page in METHOD_PAGES.values()),
        ("distillation", "Distillation"),
        ("all_methods", "All methods"),
    ],
    "Your data": [("draw", "Draw"), ("upload", "Upload"), ("take_away", "Take away")],
    "Research": [
        ("gain", "Where the gain comes from"),
        ("trust", "When to trust a teacher"),
        ("compare", "Compare"),
        ("paper", "The paper's tables"),
        ("theory", "Theory"),
    ],
    "Lessons": [("lessons", "Lessons"), ("glossary", "Glossary"), ("marks", "Mark a class")],
}


@cache
def _page(name: str, title: str) -> st.Page:
    return st.Page(f"pages/{name}.py", title=title)


def sections() -> dict[str, list[st.Page]]:
    # Each run marks the page that it shows, so it needs copies of its own.
    return {section: [copy(_page(*page)) for page in pages] for section, pages in PAGES.items()}
