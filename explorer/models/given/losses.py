"""A loss matrix as typed text, with the faults of each cell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.losses import Losses
from explorer.models.core.probability import number

MOST_CLASSES, MOST_ACTIONS = 30, 36
LossCell = tuple[int, str | None]  # an action's position, and a class or None for the action's name


@dataclass(frozen=True)
class TypedAction:
    name: str
    costs: Mapping[str, str]  # by class, so that they outlast a class that comes or goes

    @property
    def names_a_class(self) -> bool:
        """Whether the action is to predict a class, unlike an action such as "reject"."""
        return self.name in self.costs


@dataclass(frozen=True)
class TypedLosses:
    actions: tuple[TypedAction, ...]

    @staticmethod
    def zero_one(labels: Sequence[str]) -> "TypedLosses":
        """Make the 0–1 loss, under which the most probable class is the best action."""
        rows = [{label: "0" if label == said else "1" for label in labels} for said in labels]
        return TypedLosses(tuple(map(TypedAction, labels, rows)))

    def with_action(self, i: int, action: TypedAction | None) -> "TypedLosses":
        """Replace an action, add one after the last, or with None remove one."""
        middle = [action] if action else []
        return TypedLosses((*self.actions[:i], *middle, *self.actions[i + 1 :]))

    def with_cost(self, i: int, label: str, text: str) -> "TypedLosses":
        action = self.actions[i]
        return self.with_action(i, TypedAction(action.name, {**action.costs, label: text}))

    def with_action_named(self, i: int, name: str, labels: Sequence[str]) -> "TypedLosses":
        # Drop the cost of an absent class with this name, or the action would be hidden with it.
        costs = {y: cost for y, cost in self.actions[i].costs.items() if y in labels or y != name}
        return self.with_action(i, TypedAction(name, costs))

    def with_classes_renamed(self, names: Mapping[str, str]) -> "TypedLosses":
        """Move each class's costs to its new name. An action that was named after it follows."""

        replaced = set(names.values()) - set(names)  # absent classes whose names are now taken

        def renamed(action: TypedAction) -> TypedAction:
            costs = {names.get(y, y): cost for y, cost in action.costs.items() if y not in replaced}
            return TypedAction(names.get(action.name, action.name), costs)

        kept = [old for old in self.actions if not (old.names_a_class and old.name in replaced)]
        return TypedLosses(tuple(map(renamed, kept)))

    def for_classes(self, labels: Sequence[str]) -> "TypedLosses":
        """Return the matrix to show: an absent class has no action, and a new one gets its own.

        What a mistake about a new class costs is left blank, for the user to say.
        """
        new = [label for label in labels if not self.is_about([label])]
        absent = self.put_away(labels)
        present = [action for action in self.actions if action not in absent]
        blanks = dict.fromkeys(new, "")
        actions = [TypedAction(action.name, {**action.costs, **blanks}) for action in present]
        if any(action.names_a_class for action in self.actions):
            taken = {action.name for action in actions}
            actions += [TypedAction(label, {label: "0"}) for label in new if label not in taken]
        return TypedLosses(tuple(actions[:MOST_ACTIONS]))

    def put_away(self, labels: Sequence[str]) -> list[TypedAction]:
        """List the actions of absent classes, which are hidden until those classes return."""
        return [old for old in self.actions if old.names_a_class and old.name not in labels]

    def is_about(self, labels: Sequence[str]) -> bool:
        """Return whether the matrix has a cost for any of these classes."""
        return any(label in action.costs for action in self.actions for label in labels)

    def faults(self, labels: Sequence[str]) -> dict[LossCell, Message]:
        found: dict[LossCell, Message] = {}
        names = [action.name for action in self.actions]
        for i, action in enumerate(self.actions):
            if not action.name or action.name in names[:i]:
                found[i, None] = Message("Give each action a name of its own.")
            for label in labels:
                try:
                    number(action.costs.get(label, ""))
                except InputError as error:
                    is_typed = action.costs.get(label)
                    found[i, label] = error.message if is_typed else Message("Fill in every loss.")
        return found

    def read(self, labels: Sequence[str]) -> Losses | None:
        """Return the losses for these classes, or None while a cell is at fault."""
        shown = self.for_classes(labels)
        if not shown.actions or shown.faults(labels):
            return None
        costs = (tuple(number(action.costs[y]) for y in labels) for action in shown.actions)
        return Losses(tuple(action.name for action in shown.actions), tuple(costs))
