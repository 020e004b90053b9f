"""The bayes-explorer command."""

import argparse
import json
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from explorer.address import NO_NETWORK, address_of, open_when_listening
from explorer.batch import command, options
from explorer.bundled import FILE_VARIABLE, READING_VARIABLE, ROOT
from explorer.errors import InputError
from explorer.ui.runtime import pools

PORTS = range(8501, 8601)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="bayes-explorer",
        description="Start Bayes Explorer, predict a file, or mark a class's hand-ins.",
    )
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a table, a network (BIF), a lesson file or a course",
    )
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="0.0.0.0 serves the whole network; default: %(default)s, this computer alone",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    command.add_arguments(parser)
    options.add_arguments(parser)
    args = parser.parse_args()

    if command.is_asked_for(args):
        command.run(parser, args)
        return
    if not args.file and (args.encoding or args.sheet or args.read):
        parser.error("--encoding, --sheet and --read go with a FILE")
    if args.file:
        try:
            os.environ[READING_VARIABLE] = json.dumps(
                _validate_file(args.file, options.FileOptions.of(args))
            )
        except InputError as error:
            parser.exit(2, f"bayes-explorer: {error}\n")
        os.environ[FILE_VARIABLE] = str(args.file.resolve())
    candidates = [args.port] if args.port else PORTS
    port = next((port for port in candidates if _is_free(args.host, port)), None)
    if port is None:
        parser.exit(
            2, f"bayes-explorer: cannot listen on {args.host}. Try another --port or --host.\n"
        )
    address = address_of(args.host, port, os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", ""))
    print(f"Bayes Explorer is at {address.url} (Ctrl+C stops it)", flush=True)
    if address.lacks_network:
        print(NO_NETWORK, flush=True)
    if not args.no_browser:  # Streamlit opens none for an st.App
        Thread(target=open_when_listening, args=[address], daemon=True).start()
    _serve(args.host, port)


def _serve(host: str, port: int) -> None:
    """Run the app until it is stopped."""
    from streamlit.web import cli

    settings = [f"--server.address={host}", f"--server.port={port}", "--server.headless=true"]
    with _stopping_cleanly():
        cli.main(["run", str(ROOT / "streamlit_app.py"), *settings], prog_name="streamlit")


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Stop the workers and exit normally on Ctrl+C, `kill` or a closed terminal.

    Uvicorn handles SIGINT and SIGTERM while it serves, and raises them again once it has stopped.
    With their default handlers, SIGTERM and SIGHUP would leave temporary files behind.
    """
    stops = [signal.SIGINT, signal.SIGTERM]
    for stop in stops:
        signal.signal(stop, lambda *_: sys.exit())
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # by nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    try:
        yield
    finally:
        for stop in stops:
            signal.signal(stop, signal.SIG_IGN)  # a second one must not cut this short
        pools.stop()


def _validate_file(path: Path, reading: options.FileOptions) -> options.Arguments:
    """Read the file now, to report any error in the terminal. Return its reading arguments."""
    from explorer.models.networks.bif.reader import read_for_page
    from explorer.models.networks.bif.syntax import is_bif
    from explorer.storage import courses
    from explorer.storage.lessons import from_file, is_lesson_file
    from explorer.tables.files.reading import file_bytes, read
    from explorer.tables.files.records import FileFormat

    content = file_bytes(path)
    [arguments] = reading.for_files(content)
    if courses.is_course_file(content):
        courses.from_file(content)
    elif is_lesson_file(content):
        from_file(content)
    elif is_bif(path.name, content):
        read_for_page(content)
    else:
        read(content, FileFormat().changed(arguments))
    return arguments


def _is_free(host: str, port: int) -> bool:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError):
        return False
    return True
