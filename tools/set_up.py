"""Set up what pip cannot: `environment` makes .venv, and the other tasks each get a program.

The Makefile runs this before anything is installed, so it imports the standard library alone.
"""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec

OLDEST_PYTHON = (3, 11)  # as requires-python in pyproject.toml
LAUNCH = [sys.executable, "-c", "from tests.browser.driver import chromium\nwith chromium(): pass"]
PLAYWRIGHT = [sys.executable, "-m", "playwright"]
INSTALL = {
    "apt-get": "apt-get install -y -qq --no-install-recommends",
    "dnf": "dnf install -y",
}
# Each package manager's names for what the tests may lack.
LIBATOMIC = {"apt-get": "libatomic1", "dnf": "libatomic"}
CHROMIUM = {
    "apt-get": "chromium-headless-shell fonts-dejavu-core fonts-noto-cjk",
    "dnf": "chromium google-noto-sans-cjk-fonts",
}
FIREFOX = {"apt-get": "firefox-esr", "dnf": "firefox"}
HAPROXY = {"apt-get": "haproxy", "dnf": "haproxy"}
# Where those two may be. Only root has /usr/sbin on the PATH.
FIREFOXES = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
HAPROXIES = ("haproxy", "/usr/sbin/haproxy")


def environment() -> None:
    version = "{}.{}".format(*sys.version_info)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"This is Python {version}, and Bayes Explorer needs 3.11 or later. "
            "Name another, as in: make run PYTHON=python3.13"
        )
    if not find_spec("ensurepip"):  # Debian and Ubuntu ship it apart from Python
        install({"apt-get": f"python{version}-venv"}, "This Python lacks its ensurepip module.")
    subprocess.run([sys.executable, "-m", "venv", ".venv"], check=True)


def chromium() -> None:
    if not error_of(LAUNCH):
        return
    if error_of([*PLAYWRIGHT, "--version"]):
        install(LIBATOMIC, "Playwright does not start, probably for lack of libatomic.")
    downloaded = succeeds([*PLAYWRIGHT, "install", "--only-shell", "chromium"])
    if downloaded and not error_of(LAUNCH):
        return
    if downloaded and shutil.which("apt-get"):
        libraries = [*PLAYWRIGHT, "install-deps", "chromium"]
        as_root(libraries, "Playwright's Chromium lacks some of the system's libraries.")
    else:
        install(CHROMIUM, "The tests need Chromium, and Playwright's download gave none that runs.")
    if error := error_of(LAUNCH):
        sys.exit(f"{error}\nChromium does not start. Put a working `chromium` on the PATH.")


def firefox() -> None:
    if not any(map(shutil.which, FIREFOXES)):
        install(FIREFOX, "The tests need Firefox.")


def haproxy() -> None:
    if not any(map(shutil.which, HAPROXIES)):
        install(HAPROXY, "This task needs HAProxy.")


def install(packages: dict[str, str], cause: str) -> None:
    """Install with the first of these package managers that the system has."""
    manager = next(filter(shutil.which, packages), None)
    if manager is None:
        sys.exit(f"{cause} Install it with your system's package manager, and try again.")
    command = f"{INSTALL[manager]} {packages[manager]}"
    if manager == "apt-get":
        command = f"apt-get update -qq; {command}"  # a new machine has no list of packages
    as_root(["sh", "-c", command], cause)


def as_root(command: list[str], cause: str) -> None:
    """Run a command with root's rights, or else stop and say who must run it."""
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    whole = [*sudo, *command]
    if not (shutil.which(whole[0]) and succeeds(whole)):
        sys.exit(f"{cause} Have an administrator run this, and try again:\n  {shlex.join(command)}")


def error_of(command: list[str]) -> str:
    """Run a command quietly, and return what went wrong, if anything."""
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 0:
        return ""
    return result.stderr or f"It ended with status {result.returncode}."


def succeeds(command: list[str]) -> bool:
    print(shlex.join(command), flush=True)
    return subprocess.run(command).returncode == 0


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (environment, chromium, firefox, haproxy)}
    tasks[sys.argv[1]]()
