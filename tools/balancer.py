"""Start HAProxy on 127.0.0.1, with the configuration that schools are given."""

import grp
import os
import pwd
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import Popen

from tests.browser.driver import serving
from tools.set_up import HAPROXIES

CONFIGURATION = Path(__file__).parents[1] / "deploy" / "haproxy.cfg"
COOKIE = "bayes_copy"


@contextmanager
def balancing(first: str, second: str) -> Iterator[tuple[str, Popen]]:
    """Put HAProxy in front of the copies at two addresses, and yield its address and process."""
    haproxy = next(filter(None, map(shutil.which, HAPROXIES)), "haproxy")
    settings = {
        "BAYES_COPY_1": first.removeprefix("http://"),
        "BAYES_COPY_2": second.removeprefix("http://"),
        "BAYES_USER": pwd.getpwuid(os.getuid()).pw_name,
        "BAYES_GROUP": grp.getgrgid(os.getgid()).gr_name,
    }
    # `serving` adds the port as the last argument.
    script = 'BAYES_LISTEN="127.0.0.1:$2" exec "$0" -db -f "$1"'
    command = ["sh", "-c", script, haproxy, str(CONFIGURATION)]
    with serving(command, env=os.environ | settings) as started:
        yield started
