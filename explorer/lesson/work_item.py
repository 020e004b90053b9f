"""One entry of the user's own work, other than a table. `lesson/work.py` keeps the list."""

from dataclasses import dataclass, field
from secrets import token_hex
from time import time
from typing import Literal

from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.given import GivenSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.network import NetworkSettings

ItemKind = Literal["scene", "gaussians", "probabilities", "network", "sequence", "chain", "hmm"]
ItemSettings = BoundarySettings | GivenSettings | NetworkSettings | MarkovSettings


def new_id() -> str:
    return token_hex(6)


def milliseconds_now() -> int:
    return round(time() * 1000)


@dataclass(frozen=True)
class WorkItem:
    kind: ItemKind
    settings: ItemSettings  # of its page: the model, and what was last asked of it
    name: str = ""  # empty until the user chooses one
    is_open: bool = False  # whether its page holds it, so that an edit there changes this item
    id: str = field(default_factory=new_id, compare=False)
    changed: int = field(default_factory=milliseconds_now, compare=False)
