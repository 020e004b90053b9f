"""The four Gaussian classifiers: the covariance is shared or per class, full or diagonal."""

from dataclasses import dataclass

from explorer.locales import Message


@dataclass(frozen=True)
class Member:
    name: Message
    shared: bool
    diagonal: bool

    def parameters(self, classes: int, columns: int) -> int:
        """Count the free parameters: priors, means and covariance entries."""
        entries = columns if self.diagonal else columns * (columns + 1) // 2
        return classes - 1 + classes * columns + entries * (1 if self.shared else classes)


FAMILY = {
    "nb": Member(Message("Naive Bayes"), shared=False, diagonal=True),
    "gda": Member(Message("GDA"), shared=True, diagonal=False),
    "qda": Member(Message("QDA"), shared=False, diagonal=False),
    "diagonal": Member(Message("Diagonal GDA"), shared=True, diagonal=True),
}
