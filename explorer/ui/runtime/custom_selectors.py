"""Our names for Streamlit's elements, whose test ids may change with any release.

A style sheet writes `:--sidebar`, in the syntax of CSS custom selectors. Browsers do not support
that syntax, so `expand` puts the real selector in its place, which keeps its specificity.
"""

import re

SELECTORS = {
    "header": '[data-testid="stHeader"]',
    "menu-link": '[data-testid="stTopNavLink"]',
    "sidebar": '[data-testid="stSidebar"]',
    "open-sidebar-button": '[data-testid="stExpandSidebarButton"]',
    "main": '[data-testid="stMain"]',
    "main-content": '[data-testid="stMainBlockContainer"]',
    "layout-wrapper": '[data-testid="stLayoutWrapper"]',
    "vertical-block": '[data-testid="stVerticalBlock"]',
    "horizontal-block": '[data-testid="stHorizontalBlock"]',
    "column": '[data-testid="stColumn"]',
    "dialog": '[data-testid="stDialog"]',
    "expander": '[data-testid="stExpander"]',
    "popover": '[data-testid="stPopover"]',
    "markdown": '[data-testid="stMarkdownContainer"]',
    "text": '[data-testid="stText"]',
    "widget-label": '[data-testid="stWidgetLabel"]',
    "selectbox": '[data-testid="stSelectbox"]',
    "slider": '[data-testid="stSlider"]',
    "text-input-box": '[data-testid="stTextInputRootElement"]',
}


def expand(css: str) -> str:
    """Replace each custom selector in a style sheet. An unknown one raises KeyError."""
    return re.sub(r":--([\w-]+)", lambda match: SELECTORS[match[1]], css)
