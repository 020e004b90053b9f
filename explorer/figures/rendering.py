"""Turn htpy's nodes into HTML, several times quicker than htpy does.

htpy passes each piece of text up through two generators for every element around it, and checks
every list against a protocol. This takes the common nodes, and leaves any other to htpy.
"""

from htpy import Element, Node, fragment
from markupsafe import escape


def render(node: Node) -> str:
    """Return a node's HTML, with its text escaped."""
    match node:
        case None | bool():
            return ""
        case str():
            return str(escape(node))
        case list() | tuple():
            return "".join([render(child) for child in node])
        # Should htpy rename these attributes, no element matches, and htpy renders it.
        case Element(_name=tag, _attrs=attributes, _children=children) if type(node) is Element:
            return f"<{tag}{attributes}>{render(children)}</{tag}>"
        case _ if hasattr(node, "__html__"):
            return str(escape(node))
    return "".join(fragment[node].iter_chunks())
