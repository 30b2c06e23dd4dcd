"""What GDSSLCV chose, and how it fares as the teacher gets worse."""

import streamlit as st

from gdssl_core.figures.charts import trust_in_teacher
from gdssl_core.scene import Scene
from gdssl_core.studies import teacher_quality, verdicts
from pages.parts import display


def show(scene: Scene) -> None:
    if unknown := verdicts.why_unknown(scene):
        st.info(unknown)
    else:
        display.chart(trust_in_teacher.quality_chart(scene), key="dial")


def shares(scene: Scene) -> None:
    weighing = teacher_quality.weighing(scene)
    display.chart(trust_in_teacher.share_chart(weighing.table), key="shares")
    st.caption(trust_in_teacher.plain_names(weighing.reason))
