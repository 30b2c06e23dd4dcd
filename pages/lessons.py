"""The list of lessons, the way into one, and the builder of lectures."""

import streamlit as st

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.catalogue import name_clashes
from pages.panels import lesson_list, lesson_step
from pages.panels.builder import page as builder
from pages.parts import state, text


def main() -> None:
    name = state.get("lesson")
    if state.get("building") and not (name and state.get("presenting")):
        builder.show()
        return
    if name:
        try:
            lesson = lesson_list.find(name)
        except InputError as error:
            st.error(text.literal(str(error)), icon=":material/error:")
        else:
            # An author sees these on opening the lesson, and a class does not.
            if not state.get("presenting"):
                with st.container():
                    for warning in filter(None, [*lesson.warnings, name_clashes().get(name)]):
                        st.warning(text.literal(warning), icon=":material/warning:")
            lesson_step.show(name, lesson, lesson_list.find)
            return
    lesson_list.show()


if __name__ == "__main__":
    main()
