"""A user without a browser, who speaks Streamlit's protocol: thirty Chromiums would not fit.

Like a browser, it sends every widget's value and its address bar with each rerun, and keeps its
cookies across HTTP and the socket. tests/browser/test_visitor.py compares it with Chromium.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from typing import Any

import requests
import websockets
from requests.adapters import HTTPAdapter, Retry
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)
CONTEXT = {"timezone": "UTC", "timezone_offset": 0, "locale": "en-US", "color_scheme": "light"}


class PageError(Exception):
    """The page showed an error, or did not answer a control."""


@dataclass(frozen=True)
class Control:
    id: str
    label: str
    fragment: str
    sent: str  # a component's data


def _default(kind: str, widget: Any) -> dict[str, object] | None:
    """Return what a browser reports for an untouched widget, as WidgetState's fields."""
    match kind:
        case "selectbox" | "radio" if widget.HasField("default"):
            return {"string_value": widget.options[widget.default]}
        case "selectbox" | "radio":
            return {}
        case "button_group":
            chosen = [widget.options[i].content for i in widget.default]
            return {"string_array_value": {"data": chosen}}
        case "slider":
            return {"double_array_value": {"data": widget.default}}
        case "number_input":
            return {"double_value": widget.default}
        case "text_input" | "text_area":
            return {"string_value": widget.default}
        case "checkbox":
            return {"bool_value": widget.default}
        case "file_uploader":
            return {"file_uploader_state_value": {}}
    return None


class Visitor:
    def __init__(
        self,
        address: str,
        http: requests.Session,
        socket: websockets.ClientConnection,
        route: str,
        query: str,
    ) -> None:
        self.address = address
        self.http = http
        self.socket = socket
        self.route = route
        self.query = query
        self.controls: dict[str, Control] = {}
        self.values: dict[str, WidgetState] = {}
        self.session_id = self.page = ""
        self.reruns = 0
        self.received = 0  # bytes, from the socket and in answer to gestures, once decompressed

    def control(self, name: str) -> Control:
        """Find a control by its label or its key."""
        for control in self.controls.values():
            if name == control.label or control.id.split("-", 2)[-1] == name:
                return control
        raise PageError(f"no {name} on the page")

    def shown(self, name: str) -> Any:
        return json.loads(self.control(name).sent)

    async def change(self, name: str, **value: object) -> float:
        """Set a control, with WidgetState's fields, and return the seconds that the rerun takes."""
        control = self.control(name)
        self.values[control.id] = WidgetState(id=control.id, **value)
        return await self.rerun(control.fragment)

    async def click(self, name: str) -> None:
        button = self.control(name)
        await self.change(name, trigger_value=True)
        self.values.pop(button.id, None)

    async def downloaded_lines(self) -> int:
        """Fetch the file that the last click offered, and count its lines."""
        address = f"{self.address}/{self.shown('unseen-download')['path']}"

        def fetch() -> int:
            with self.http.get(address, stream=True) as response:
                response.raise_for_status()
                return sum(piece.count(b"\n") for piece in response.iter_content(2**20))

        return await asyncio.to_thread(fetch)

    def _wire(self, name: str) -> str:
        return f"{self.address}/{self.shown(name)['endpoint']['path']}"

    async def status_of(self, name: str, body: bytes) -> int:
        """Post any bytes to a component's gesture endpoint, and return the answer's status."""
        response = await asyncio.to_thread(self.http.post, self._wire(name), data=body)
        return response.status_code

    async def post(self, name: str, gesture: object) -> tuple[float, Any]:
        """Post a gesture on a component, and return the seconds until its answer, and that."""
        address = self._wire(name)
        start = time.perf_counter()
        response = await asyncio.to_thread(self.http.post, address, json=gesture)
        response.raise_for_status()
        self.received += len(response.content)
        answer = response.json()
        for part in answer["parts"].values():
            self._follow_address(part)
        if answer["rerun"]:
            await self.rerun()
        return time.perf_counter() - start, answer["parts"]

    def _follow_address(self, data: dict[str, Any]) -> None:
        if state := data.get("state"):
            self.query = state["address"].removeprefix("?")

    async def rerun(self, fragment: str = "") -> float:
        context = {**CONTEXT, "url": f"{self.address}/{self.route}"}
        request = BackMsg(rerun_script={"context_info": context})
        state = request.rerun_script
        state.page_name, state.page_script_hash, state.fragment_id = self.route, self.page, fragment
        state.query_string = self.query
        state.widget_states.widgets.extend(self.values.values())
        self.reruns += 1
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while True:
            message = await self._receive()
            if message.HasField("script_finished") and message.script_finished in FINISHED:
                self.values = {k: v for k, v in self.values.items() if k in self.controls}
                return time.perf_counter() - start

    async def _receive(self) -> ForwardMsg:
        frame = await self.socket.recv()
        self.received += len(frame)
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):
            self.session_id = message.new_session.initialize.session_id
        elif message.HasField("navigation"):  # which only a whole rerun sends
            self.page, self.controls = message.navigation.page_script_hash, {}
        elif kind := message.delta.new_element.WhichOneof("type"):
            element = getattr(message.delta.new_element, kind)
            key = getattr(element, "id", "")
            if kind == "exception" or key.endswith("-rescue"):
                raise PageError(f"an error on /{self.route}")
            label, sent = getattr(element, "label", ""), getattr(element, "json", "")
            self.controls[key] = Control(key, label, message.delta.fragment_id, sent)
            if key not in self.values and (default := _default(kind, element)) is not None:
                self.values[key] = WidgetState(id=key, **default)
            if key.endswith(("-keeper", "-working")):
                self._follow_address(json.loads(sent))
        return message

    async def upload(self, label: str, name: str, content: bytes) -> None:
        request = BackMsg()
        request.file_urls_request.file_names.append(name)
        request.file_urls_request.session_id = self.session_id
        await self.socket.send(request.SerializeToString())
        while not (message := await self._receive()).HasField("file_urls_response"):
            pass
        [urls] = message.file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        await self.change(label, file_uploader_state_value={"uploaded_file_info": [file]})

    def _put(self, path: str, name: str, content: bytes) -> None:
        token = self.http.cookies["_streamlit_xsrf"]
        headers, files = {"X-Xsrftoken": token}, {"file": (name, content)}
        self.http.put(self.address + path, headers=headers, files=files).raise_for_status()

    async def go(self, route: str) -> float:
        self.route, self.query, self.page, self.values = route, "", "", {}
        return await self.rerun()


@asynccontextmanager
async def visiting(address: str, route: str = "", query: str = "") -> AsyncIterator[Visitor]:
    """Open a page of the app at `address`, which may be a load balancer's and may have a path."""
    stream = f"{address.replace('http', 'ws', 1)}/_stcore/stream"
    options = {"max_size": None, "proxy": None, "ping_interval": None, "open_timeout": 120}
    with requests.Session() as http:
        http.trust_env = False  # never through a proxy
        # Once more, as a browser does when the server has just closed an idle connection.
        http.mount("http://", HTTPAdapter(max_retries=Retry(1, allowed_methods=["POST"])))
        (await asyncio.to_thread(http.get, f"{address}/_stcore/health")).raise_for_status()
        cookies = {"Cookie": "; ".join(f"{name}={text}" for name, text in http.cookies.items())}
        async with websockets.connect(
            stream, subprotocols=["streamlit"], additional_headers=cookies, **options
        ) as socket:
            _keep_cookies(http, socket.response.headers.get_all("Set-Cookie"))
            visitor = Visitor(address, http, socket, route, query)
            await visitor.rerun()
            yield visitor


def _keep_cookies(http: requests.Session, headers: list[str]) -> None:
    """Store the cookies of the socket's handshake, by which a balancer may name another copy."""
    for header in headers:
        for name, cookie in SimpleCookie(header).items():
            http.cookies.set(name, None)  # whatever its path
            http.cookies.set(name, cookie.value)
