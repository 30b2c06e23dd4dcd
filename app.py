"""GDSSL Explorer. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.parts import frame, server

PAGES = {
    "": [
        ("start", "Start"),
        ("data", "Data"),
        ("graphs", "Graphs"),
        ("propagation", "Propagation"),
        ("soft_labels", "Soft labels"),
        ("learner", "Learner"),
        ("lambda_and_t", "λ and T"),
    ],
}


def main() -> None:
    sections = {
        section: [st.Page(f"pages/{name}.py", title=title) for name, title in pages]
        for section, pages in PAGES.items()
    }
    frame.run(st.navigation(sections, position="top"))


if __name__ == "__main__":
    # Streamlit's test runner executes this file as a plain script.
    main()
else:
    # As an App, so that a deep link to a cold server still passes through `main`.
    app = st.App(main, lifespan=server.lifespan, on_script_error=server.apologise)
