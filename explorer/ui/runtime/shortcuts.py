"""Replacements for work that Streamlit repeats on every rerun, and that this app does not need."""

from functools import cache

from streamlit.components.v2.bidi_component import serialization
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session

_populate_theme = app_session._populate_theme_msg


def install() -> None:
    """Read the theme only once, and do not search components' data for data frames."""
    app_session._populate_theme_msg = _copy_theme
    serialization.is_dataframe_like = lambda obj: False  # type: ignore[attr-defined]


def _copy_theme(msg: CustomThemeConfig, section: str = "theme") -> None:
    if (theme := _theme(section)).ByteSize():  # merging nothing would mark the section as set
        msg.MergeFrom(theme)


@cache
def _theme(section: str) -> CustomThemeConfig:
    """Read one of the theme's six sections, which takes a scan of all of Streamlit's options."""
    theme = CustomThemeConfig()
    _populate_theme(theme, section)
    return theme
