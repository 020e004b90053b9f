"""The address that the command prints. The network is a mock, and only 127.0.0.1 is served."""

import errno
import os
import socket
import sys
import time
from socket import AF_INET, AF_INET6
from unittest.mock import MagicMock, Mock

import pytest

from explorer import address, cli
from tests.browser.driver import APP, serving


@pytest.fixture
def start(monkeypatch, capsys):
    """Run the command on a computer that has these routes; return what it prints and opens."""

    def start(host, routes):
        def fake_socket(family, kind):
            assert kind == socket.SOCK_DGRAM  # connecting any other kind would send a packet
            probe = Mock(spec=["connect", "getsockname"])
            probe.getsockname.return_value = (routes.get(family), 50_000)
            if family not in routes:
                probe.connect.side_effect = OSError(errno.ENETUNREACH, "Network is unreachable")
            return MagicMock(**{"__enter__.return_value": probe, "__exit__.return_value": False})

        serve, opened = Mock(), []
        monkeypatch.setattr(socket, "socket", fake_socket)
        monkeypatch.setattr(address, "_is_listening", lambda address: True)
        monkeypatch.setattr(address.webbrowser, "open", opened.append)
        monkeypatch.setattr(
            cli, "Thread", lambda target, args, **_: Mock(start=lambda: target(*args))
        )
        monkeypatch.setattr(cli, "_is_free", lambda host, port: True)
        monkeypatch.setattr(cli, "_serve", serve)
        monkeypatch.setattr(sys, "argv", ["bayes-explorer", "--host", host])
        cli.main()
        serve.assert_called_once_with(host, 8501)
        return capsys.readouterr().out, opened

    return start


@pytest.mark.parametrize(
    ("host", "routes", "url"),
    [
        ("0.0.0.0", {AF_INET: "192.168.1.23"}, "http://192.168.1.23:8501"),
        ("::", {AF_INET: "10.0.0.7", AF_INET6: "2001:db8::7"}, "http://10.0.0.7:8501"),
        ("::", {AF_INET6: "2001:db8::7"}, "http://[2001:db8::7]:8501"),
        ("127.0.0.1", {AF_INET: "192.168.1.23"}, "http://127.0.0.1:8501"),
        ("::1", {}, "http://[::1]:8501"),
        ("10.0.0.7", {AF_INET: "192.168.1.23"}, "http://10.0.0.7:8501"),
        ("room4.test", {}, "http://room4.test:8501"),
    ],
)
def test_one_address_is_printed_and_opened(start, host, routes, url):
    assert start(host, routes) == (f"Bayes Explorer is at {url} (Ctrl+C stops it)\n", [url])


@pytest.mark.parametrize(
    ("host", "routes"),
    [
        ("0.0.0.0", {}),
        ("0.0.0.0", {AF_INET6: "2001:db8::7"}),
        ("0.0.0.0", {AF_INET: "0.0.0.0"}),
        ("0.0.0.0", {AF_INET: "127.0.0.1"}),
        ("::", {AF_INET6: "fe80::7"}),
    ],
)
def test_the_lack_of_a_network_is_pointed_out(start, host, routes):
    printed, opened = start(host, routes)
    assert "http://127.0.0.1:8501 " in printed and "No network was found" in printed
    assert opened == ["http://127.0.0.1:8501"]


def test_the_address_has_the_path_prefix(start, monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_BASE_URL_PATH", "/school/bayes/")
    _, opened = start("0.0.0.0", {AF_INET: "10.0.0.7"})
    assert opened == ["http://10.0.0.7:8501/school/bayes"]


def test_the_real_command_opens_a_browser_at_its_address(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part"\nmv "{opened}.part" "{opened}"\n')
    browser.chmod(0o700)
    command = [argument for argument in APP if argument != "--no-browser"]
    with serving(command, env=os.environ | {"BROWSER": str(browser)}) as (url, _):
        deadline = time.monotonic() + 20
        while not opened.exists():
            assert time.monotonic() < deadline, "no browser was opened"
            time.sleep(0.05)
    assert opened.read_text() == f"{url}\n"
