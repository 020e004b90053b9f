"""Set up what pip cannot: `environment` makes .venv, and `browser` finds the tests a Chromium.

The Makefile runs this before anything is installed, so it imports the standard library alone.
"""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

PYTHONS = [(3, minor) for minor in range(11, 15)]  # as requires-python in pyproject.toml
LAUNCH = "from tests.browser.driver import chromium\nwith chromium(): pass"
PLAYWRIGHT = [sys.executable, "-m", "playwright"]
# By package manager: the arguments that install Chromium and a Chinese font.
CHROMIUM = {
    "apt-get": "install -y -qq chromium-headless-shell fonts-noto-cjk",
    "dnf": "install -y chromium google-noto-sans-cjk-fonts",
    "pacman": "-S --needed --noconfirm chromium noto-fonts-cjk",
}


def environment() -> None:
    version = "{}.{}".format(*sys.version_info)
    if sys.version_info[:2] not in PYTHONS:
        sys.exit(
            f"This is Python {version}, and Bayes Explorer needs 3.11 to 3.14. "
            "Name another, as in: make run PYTHON=python3.13"
        )
    # Debian and Ubuntu ship this part of Python as a package of its own.
    package = f"python{version}-venv"
    if not find_spec("ensurepip") and not install("apt-get", f"install -y -qq {package}"):
        sys.exit(
            "This Python cannot make a virtual environment. "
            f"Have an administrator run: apt-get install {package}"
        )
    subprocess.run([sys.executable, "-m", "venv", ".venv"], check=True)


def browser() -> None:
    if browser_starts():
        return
    downloaded = succeeds([*PLAYWRIGHT, "install", "--only-shell", "chromium"])
    if downloaded and browser_starts():
        return
    manager = next(filter(shutil.which, CHROMIUM), None)
    if downloaded and manager == "apt-get":
        cause = "Playwright's Chromium lacks system libraries"
        cure = [*PLAYWRIGHT, "install-deps", "chromium"]
        as_root(cure)
    elif manager:
        cause = "Playwright's download gave none that starts"
        cure = [manager, CHROMIUM[manager]]
        install(*cure)
    else:
        sys.exit(
            "The tests need Chromium, and Playwright's download gave none that starts. "
            "Install Chromium so that `chromium` is on the PATH, and try again."
        )
    if not browser_starts():
        sys.exit(
            f"The tests need Chromium, but {cause}, and the system's packages did not help. "
            f"Put a working `chromium` on the PATH, or have an administrator run: {' '.join(cure)}"
        )


def browser_starts() -> bool:
    return subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True).returncode == 0


def install(manager: str, arguments: str) -> bool:
    if not shutil.which(manager):
        return False
    if manager == "apt-get":
        as_root(["apt-get", "update", "-qq"])  # a new machine has no list of packages
    return as_root([manager, *arguments.split()])


def as_root(command: list[str]) -> bool:
    if os.geteuid() == 0:
        return succeeds(command)
    return bool(shutil.which("sudo")) and succeeds(["sudo", *command])


def succeeds(command: list[str]) -> bool:
    print(*command, flush=True)
    return subprocess.run(command).returncode == 0


if __name__ == "__main__":
    {"environment": environment, "browser": browser}[sys.argv[1]]()
