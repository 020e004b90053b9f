"""The discriminant of two classes is ln p(x, a) − ln p(x, b), term by term."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Discriminant:
    """It is positive where the first class wins. Each factor gives its share, and they add up."""

    constant: float = 0.0
    linear: dict[str, float] = field(default_factory=dict)  # by column
    quadratic: dict[tuple[str, str], float] = field(default_factory=dict)  # each pair once
    values: dict[tuple[str, str], float] = field(default_factory=dict)  # by column and value

    def __add__(self, other: "Discriminant") -> "Discriminant":
        """Join the shares of factors, which have no column in common."""
        return Discriminant(
            self.constant + other.constant,
            self.linear | other.linear,
            self.quadratic | other.quadratic,
            self.values | other.values,
        )
