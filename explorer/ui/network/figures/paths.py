"""Whether two nodes are independent given some others: the verdict, and each path's reason."""

from collections.abc import Collection

from htpy import Node, b, div, li, p, span, ul

from explorer.figures.network_graph import GraphView
from explorer.locales import _
from explorer.models.networks.separation import Junction, Path, Separation
from explorer.tables.table import abbreviated_list


def on_graph(found: Separation | None, pair: Collection[str], given: Collection[str]) -> GraphView:
    """Light the shortest open path or, if there is none, mark what blocks each path."""
    looks = dict.fromkeys(pair, "chosen") | dict.fromkeys(given, "given")
    tags = dict.fromkeys(pair, _("asked about")) | dict.fromkeys(given, _("given"))
    lit = found.paths[0].edges if found and not found.independent else ()
    if found and found.independent:
        for name in {path.blockers[0].node for path in found.paths}:
            looks[name] = f"{looks.get(name, '')} blocks"
            tags[name] = _("given, and blocks") if name in given else _("blocks")
    return GraphView(looks=looks, tags=tags, lit=lit, pressed=given)


def verdict(found: Separation, a: str, b_: str, given: Collection[str]) -> Node:
    condition = f" | {abbreviated_list(given)}" if given else ""
    if not found.independent:
        said = _("The graph does not make them independent: a path is open.")
    elif found.paths:
        said = _("They are d-separated, and so independent: every path is blocked.")
    else:
        said = _("They are independent: no path joins them.")
    claim = f"{a} ⊥ {b_}{condition}"
    more = _("Only the {count} shortest paths are listed.", count=len(found.paths))
    return div(".working.block")[
        p(".rule")[claim, " ? ", b[_("Yes") if found.independent else _("No")]],
        p[said],
        bool(found.paths) and ul(".paths")[[_path(path) for path in found.paths]],
        p(".note")[found.has_more and more],
    ]


def _path(path: Path) -> Node:
    if path.blockers:
        return li(".blocked")[path.written, span(".aside")[_blocked(path.blockers[0])]]
    opened = [_opened(junction) for junction in path.junctions if junction.opened_by]
    plain = _("Open: no node on it is given.") if path.junctions else _("Open: it is an edge.")
    return li(".open")[path.written, span(".aside")[" ".join(opened) or plain]]


def _blocked(junction: Junction) -> str:
    if junction.shape == "collider":
        return _(
            "Blocked at {name}: it is a collider (two arrows meet there), "
            "and neither it nor a descendant is given.",
            name=junction.node,
        )
    return _("Blocked at {name}, which is given.", name=junction.node)


def _opened(junction: Junction) -> str:
    if junction.opened_by == junction.node:
        return _(
            "Open: {name} is a collider (two arrows meet there), and is given.", name=junction.node
        )
    return _(
        "Open: {name} is a collider (two arrows meet there), and its descendant {below} is given.",
        name=junction.node,
        below=junction.opened_by,
    )
