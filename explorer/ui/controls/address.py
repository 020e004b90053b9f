"""A warning for links that nobody else could open."""

import ipaddress
from urllib.parse import urlsplit

import streamlit as st

from explorer.locales import _


def warn_if_local() -> None:
    if _is_local(urlsplit(st.context.url or "").hostname or ""):
        st.info(
            _(
                "This address works on this computer only. To serve a class, start the app with "
                "`--host 0.0.0.0`, and open it by this computer's network address."
            )
        )


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback or host == "0.0.0.0"
    except ValueError:
        return host == "localhost"
