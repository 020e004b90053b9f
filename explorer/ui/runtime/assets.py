"""Our scripts and style sheets, which a browser fetches once and keeps.

Given to Streamlit inline, they would be sent again with every rerun, and be most of its bytes.
"""

import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from explorer.ui.runtime import custom_selectors

FOREVER = {"Cache-Control": "public, max-age=31536000, immutable"}
STYLES = "styles.css"  # the name of the joined style sheets

# Scripts and style sheets lie beside the code that uses them, and are known by their file names.
_ASSETS = {path.name: path for path in Path(__file__).parents[1].glob("*/*.[cj]s*")}
_ON_DEMAND = ("fitting.css", "presenting.css", "embedding.css")  # added by shell/fitting.py
_USES = re.compile(r"^// Uses (.*)\.$", re.MULTILINE)


@cache
def asset(name: str) -> str:
    """Read a script or a style sheet, with a style sheet's custom selectors expanded."""
    text = _ASSETS[name].read_text(encoding="utf-8")
    return custom_selectors.expand(text) if name.endswith(".css") else text


@cache
def styles() -> str:
    """Join the style sheets. The shared ones come first, so that a page's own rules win a tie."""
    sheets = sorted(name for name in _ASSETS if name.endswith(".css") and name not in _ON_DEMAND)
    shared = [name for name in sheets if _ASSETS[name].parent.name in ("runtime", "controls")]
    per_page = [name for name in sheets if name not in shared]
    return "".join(map(asset, shared + per_page))


@cache
def script(name: str) -> str:
    """Return a script, preceded by its direct and indirect dependencies, each once.

    A script declares them in a line such as `// Uses unsent.js, figure.js.`
    """
    names = dict.fromkeys(_with_dependencies(name))
    return "".join(map(asset, names))


def _with_dependencies(name: str) -> Iterator[str]:
    for line in _USES.findall(asset(name)):
        for dependency in line.split(", "):
            yield from _with_dependencies(dependency)
    yield name


@cache
def loader(name: str) -> str:
    """Return the few lines that fetch a component's script and the styles, and then run it."""
    code = re.sub(r"(?m)^ *//.*\n", "", asset("loader.js"))
    return code.replace("SCRIPT_PATH", _path(name)).replace("STYLES_PATH", _path(STYLES))


def _path(name: str) -> str:
    """Return a URL path that changes with the content, so that no browser keeps an old one."""
    text = styles() if name == STYLES else script(name)
    return f"bundles/{sha256(text.encode()).hexdigest()[:12]}/{name}"


async def send_bundle(request: Request) -> Response:
    """Answer a GET request with the joined style sheets, or a script with its dependencies."""
    name = request.path_params["name"]
    if name == STYLES:
        return Response(styles(), headers=FOREVER, media_type="text/css")
    if name in _ASSETS and name.endswith(".js"):
        return Response(script(name), headers=FOREVER, media_type="text/javascript")
    return Response(status_code=404)
