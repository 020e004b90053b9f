"""When does naive win? The learning curve, run on request."""

from dataclasses import replace

import streamlit as st

from explorer.locales import _
from explorer.models.plane.learning import REPEATS, learning_curves
from explorer.ui.boundaries.figures.learning import learning_figure, who_wins
from explorer.ui.controls.plot import plot
from explorer.ui.controls.widgets import held
from explorer.ui.runtime.workers import elsewhere
from explorer.ui.session import Session


def learning_curve(session: Session) -> None:
    section = st.expander(_("When does naive win?"), key="learning", on_change="rerun")
    if not section.open:
        return
    bench, models = session.bench, session.lesson.lab.models
    scene = replace(session.lesson.scene, size=10, added=(), erased=())
    with section:
        st.write(
            _(
                "Each model is trained on {repeats} samples of each size from this scene. Features "
                "beyond the first two are pure noise: they tell nothing, but their parameters "
                "must be estimated, and a simple model has fewer.",
                repeats=REPEATS,
            )
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            binding = held(session, bench, "dimensions")
            st.slider(_("Number of features"), 2, 50, width=320, **binding)
            run = st.button(_("Draw the learning curves"), type="primary")
        question, bar = (scene, models, bench.dimensions), st.empty()
        if run:
            bar.progress(0.0)
            bench.curves = question, learning_curves(*question, bar.progress, elsewhere)
            bar.empty()
        if bench.curves is None:
            return
        answered, curves = bench.curves
        if answered != question:
            st.warning(_("These curves are for earlier settings. Draw them again."))
        st.write(who_wins(curves))
        plot("curves", learning_figure(curves), who_wins(curves))
        st.caption(_("A line is the mean error; its band holds the middle 80% of the samples."))
