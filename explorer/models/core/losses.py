"""A loss matrix says what each action costs when each class is the true one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.probability import about, by_class, by_text, number
from explorer.tables.cells import Floats

Loss = Mapping[Any, Mapping[Any, object]]  # as a caller gives it: by action, then by class


@dataclass(frozen=True)
class Losses:
    actions: tuple[str, ...]
    costs: tuple[tuple[Fraction, ...], ...]  # actions in rows, classes in columns

    @staticmethod
    def of(loss: "Loss | Losses", labels: Sequence[str]) -> "Losses":
        if isinstance(loss, Losses):
            return loss
        by_action = by_text("loss", loss)
        if not by_action:
            raise InputError(Message("loss has no actions. Give each one's cost in each class."))
        costs = []
        for action, row in by_action.items():
            name = f"loss[{action!r}]"
            cells = by_class(name, row, labels)
            try:
                costs.append(tuple(map(number, cells)))
            except InputError as error:
                raise InputError(about(name, error.message)) from None
        return Losses(tuple(by_action), tuple(costs))

    @property
    def matrix(self) -> Floats:
        return np.array(self.costs, float)
