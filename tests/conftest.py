import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from explorer import read_table
from explorer.bundled import ROOT
from explorer.locales import language

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# pyproject.toml makes it an error in this process, and this in the servers and workers it starts.
os.environ["PYTHONWARNINGS"] = "error::FutureWarning"

SLOW_FOLDERS = {Path(__file__).parent / "browser", Path(__file__).parent / "ui"}


def pytest_itemcollected(item):
    """Mark as slow the tests of the interface: those in its folders, and any that draws a page.

    `make quick` runs all the others. Mark one of those by hand if it takes over five seconds.
    """
    if "shown" in item.fixturenames or SLOW_FOLDERS & set(item.path.parents):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def english():
    language.set("en")


@pytest.fixture
def sample():
    return lambda key: read_table(ROOT / "data" / f"{key}.csv")


@pytest.fixture
def lesson(sample):
    return sample("lesson")


@pytest.fixture
def shown():
    from tests.shown import Shown  # which imports Streamlit, and the models' tests do without

    return Shown
