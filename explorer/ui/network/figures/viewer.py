"""The graph on screen. A large one gets a list of its nodes and buttons to zoom, for zoom.js."""

from htpy import Element, button, div, option, p, select

from explorer.figures.network_graph import GraphView, graph
from explorer.figures.network_layout import LARGE
from explorer.locales import _
from explorer.models.networks.typed import TypedNetwork


def viewer(typed: TypedNetwork, view: GraphView) -> Element:
    drawn = graph(typed, view)
    if len(typed.nodes) < LARGE:
        return drawn
    alphabetical = sorted(enumerate(typed.names), key=lambda node: node[1].casefold())
    search = select(aria_label=_("Find a node"))[
        option(value="", selected=True)[_("Find a node")],
        [option(value=str(i))[name] for i, name in alphabetical],
    ]
    buttons = [
        button(".pill", data_zoom="out", aria_label=_("Zoom out"))["−"],
        button(".pill", data_zoom="in", aria_label=_("Zoom in"))["+"],
        button(".pill", data_zoom="fit")[_("Whole network")],
    ]
    return div(".viewer")[p(".pills")[search, buttons], drawn]
