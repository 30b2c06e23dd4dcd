"""The widgets that ask how a visitor's files are to be read."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from gdssl_core.datasets.readers.text_encodings import ENCODINGS
from gdssl_core.uploads.shelf import Stored
from pages.parts import uploads

AUTOMATIC = {"Work it out": None}
HEADERS = {"Names the columns": True, "Is data": False}
DECIMALS = {"Point: 1,234.5": "point", "Comma: 1.234,5": "comma"}
USUAL_GAPS = "An empty cell, NA and ? always count."


class Form:
    """Answers last across pages until other files come. After a reload they are those in use."""

    def __init__(self, kind: str, files: Sequence[Stored]) -> None:
        self.files, used = files, uploads.in_use(kind)
        self.earlier = used.details if used and list(used.files) == list(files) else {}

    def key(self, *names: object) -> str:
        """A widget starts afresh when the files, or any of `names`, change."""
        return f"answer-{hash((*self.files, *names))}"

    def choice(self, name: str, label: str, options: Mapping[str, Any], usual: Any = None) -> Any:
        values = list(options.values())
        start = self.earlier.get(name, usual)
        place, key = values.index(start if start in values else usual), self.key(name, *options)
        return options[st.selectbox(label, options, place, key=key, persist_state="session")]

    def column(self, name: str, label: str, columns: Sequence[str], usual: str) -> str:
        return self.choice(name, label, {column: column for column in columns}, usual)

    def text(self, name: str, label: str, start: str, **options: Any) -> str:
        key = self.key(name)
        return st.text_input(label, start, key=key, persist_state="session", **options).strip()

    def words(self, name: str, label: str, explanation: str) -> list[str]:
        start = "; ".join(self.earlier.get(name, []))
        typed = self.text(name, label, start, help=f"{explanation} Part several with “;”.")
        return list(filter(None, map(str.strip, typed.split(";"))))

    def unlabelled(self) -> list[str]:
        return self.words("unlabelled", "Unlabelled marker", f"What means no label. {USUAL_GAPS}")

    def reading(self) -> dict[str, Any]:
        with st.expander("If the file is misread"), st.container(horizontal=True):
            sheet = self.earlier.get("sheet", "")
            answers = {
                "header": self.choice("header", "The first row", AUTOMATIC | HEADERS),
                "decimal": self.choice("decimal", "Decimal mark", AUTOMATIC | DECIMALS),
                "encoding": self.choice("encoding", "Encoding", AUTOMATIC | ENCODINGS),
                "sheet": self.text("sheet", "Sheet", sheet, placeholder="The largest"),
                "missing": self.words(
                    "missing", "Missing values", f"What means no value. {USUAL_GAPS}"
                ),
                "keep_as_text": self.words(
                    "keep_as_text", "Keep as text", "Words such as NA that are a class here."
                ),
            }
        return given(answers)


def given(answers: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that were left open."""
    return {name: value for name, value in answers.items() if value not in (None, "", [])}
