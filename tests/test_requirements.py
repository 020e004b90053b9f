"""The pins agree with pyproject.toml and with each other, and a coming change fails the tests."""

import subprocess
import sys
import tomllib
import warnings

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from explorer.bundled import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DECLARED = {
    "requirements.txt": PROJECT["dependencies"],
    "requirements-dev.txt": PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"],
}


def lines_of(file):
    return [line for line in (ROOT / file).read_text().splitlines() if not line.startswith("#")]


def applying(lines, python):
    """List the name and the allowed versions of each package that this Python needs."""
    environment = {"python_version": python, "python_full_version": f"{python}.0"}
    return [
        (canonicalize_name(requirement.name), requirement.specifier)
        for requirement in map(Requirement, lines)
        if not requirement.marker or requirement.marker.evaluate(environment)
    ]


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
@pytest.mark.parametrize("file", DECLARED)
def test_every_dependency_is_pinned_within_its_range(file, python):
    pins = {name: str(pin) for name, pin in applying(lines_of(file), python)}
    assert all(pin.startswith("==") for pin in pins.values())
    for name, allowed in applying(DECLARED[file], python):
        assert name in pins and pins[name].removeprefix("==") in allowed, f"{name}: run make pins"


def test_the_tests_run_on_the_apps_own_pins():
    assert set(lines_of("requirements.txt")) <= set(lines_of("requirements-dev.txt"))


@pytest.mark.parametrize("file", DECLARED)
def test_the_pins_name_no_host(file):
    assert "://" not in (ROOT / file).read_text()


def test_a_future_warning_is_an_error_here_and_in_a_process_that_a_test_starts():
    with pytest.raises(FutureWarning):
        warnings.warn("soon", FutureWarning, stacklevel=1)
    code = "import warnings; warnings.warn('soon', FutureWarning)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 1
