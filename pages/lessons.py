"""The list of lessons, and the way into one."""

import streamlit as st

from gdssl_core.common.errors import InputError
from pages.parts import state, text
from pages.views import lesson_list, lesson_step


def main() -> None:
    if name := state.get("lesson"):
        try:
            lesson = lesson_list.find(name)
        except InputError as error:
            st.error(text.literal(str(error)), icon=":material/error:")
        else:
            lesson_step.show(name, lesson)
            return
    lesson_list.show()


if __name__ == "__main__":
    main()
