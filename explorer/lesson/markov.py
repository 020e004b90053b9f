"""What the Markov chains page is set to."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Literal

from explorer.locales import language
from explorer.models.markov.names import Names
from explorer.models.markov.samples import chains
from explorer.models.markov.trellis import Sweep
from explorer.models.markov.typed import TypedChain

LONGEST = 20_000  # characters typed
LONGEST_PATH = 500
MOST_STEPS = 1000
FIRST_MATRIX = TypedChain(("A", "B"), (("9/10", "1/10"), ("1/2", "1/2")))

ChainSource = Literal["words", "characters", "column", "matrix", "hidden"]
# "usual" is "counted" for a path, and "state" for the future. "given" is a path's own first state.
Opening = Literal["usual", "counted", "uniform", "state", "typed", "given"]
Section = Literal["path", "future", "ends", "orders"]


@dataclass(frozen=True)
class Start:
    """Where p(x₁) comes from."""

    opening: Opening = "usual"
    state: str | None = None  # None means the first
    typed: tuple[tuple[str, str], ...] = ()  # a state, and its probability

    def with_states_renamed(self, names: Mapping[str, str]) -> "Start":
        typed = tuple((names[state], p) for state, p in self.typed if state in names)
        return Start(self.opening, names.get(self.state or ""), typed)


@dataclass(frozen=True)
class ChainQuestion:
    """What was asked of a chain that is out of sight. The fields are those of MarkovSettings."""

    probe: str = ""
    path_start: Start = Start()
    future_start: Start = Start()
    steps: int = 2
    section: Section = "path"
    blocks: tuple[int, int] = (0, 0)
    sweep: Sweep = "forward"
    worked: int | None = None
    cell: tuple[int, int] | None = None
    first_column: int = 0

    def for_another_chain(self) -> "ChainQuestion":
        """Drop all that named the states."""
        section = "path" if self.section == "ends" else self.section
        return ChainQuestion(steps=self.steps, section=section, sweep=self.sweep)


@dataclass(frozen=True)
class MarkovSettings:
    source: ChainSource = "words"
    text: str = (
        "sun sun sun rain rain cloud sun sun cloud rain rain rain cloud sun sun cloud cloud sun"
    )
    by_line: bool = True  # whether each line of the text is a sequence of its own
    column: str | None = None
    group: str | None = None  # the column that says which sequence a row belongs to
    # A sample is held by its key until it is edited, and so follows the language.
    matrix: TypedChain | str = FIRST_MATRIX
    hidden: TypedChain | str = "umbrella"
    left: tuple[tuple[ChainSource, ChainQuestion], ...] = ()  # as the other sources were left
    probe: str = ""  # none means the sequence's own beginning
    alpha: float = 0
    path_start: Start = Start()
    future_start: Start = Start()  # of the long run, and of absorption
    steps: int = 2
    seed: int = 0
    section: Section = "path"
    blocks: tuple[int, int] = (0, 0)  # of many states, which dozen of rows and of columns is shown
    sweep: Sweep = "forward"
    worked: int | None = None  # columns of the trellis. None means all
    cell: tuple[int, int] | None = None  # the column and the state whose sum is open
    first_column: int = 0  # of those on show

    @property
    def joiner(self) -> str:
        return "" if self.source == "characters" else " "

    @property
    def is_typed(self) -> bool:
        return self.source in ("matrix", "hidden")

    @property
    def typed(self) -> TypedChain:
        """The hidden chain if that is the source, and otherwise the matrix."""
        held = self.hidden if self.source == "hidden" else self.matrix
        return chains()[held].typed[language.get()] if isinstance(held, str) else held

    @property
    def question(self) -> ChainQuestion:
        names = [part.name for part in fields(ChainQuestion)]
        return ChainQuestion(**{name: getattr(self, name) for name in names})

    def asking(self, question: ChainQuestion) -> "MarkovSettings":
        return replace(self, **vars(question))

    def with_source(self, source: ChainSource) -> "MarkovSettings":
        """Take another source, as it was left."""
        left, fresh = dict(self.left), self.question.for_another_chain()
        if self.question != fresh:
            left[self.source] = self.question
        question = left.pop(source, fresh)
        return replace(self, source=source, left=tuple(left.items())).asking(question)

    def with_edit(self, typed: TypedChain) -> "MarkovSettings":
        return replace(self, hidden=typed) if typed.is_hidden else replace(self, matrix=typed)

    def in_one_language(self) -> "MarkovSettings":
        """Fix a sample's names as they are now, since the user is about to refer to them."""
        return self.with_edit(self.typed) if self.is_typed else self

    def with_chain(self, chain: TypedChain | str) -> "MarkovSettings":
        """Show a sample, by its key, or a typed chain."""
        is_hidden = (chains()[chain] if isinstance(chain, str) else chain).is_hidden
        question = self.question.for_another_chain()
        if is_hidden:
            return replace(self.with_source("hidden"), hidden=chain).asking(question)
        taken = replace(self.with_source("matrix"), matrix=chain).asking(question)
        if isinstance(chain, str) and (state := chains()[chain].starts_in):
            start = Start("state", state)
            return replace(taken, path_start=start, future_start=start, section="ends")
        return taken

    def with_states_renamed(self, old: tuple[str, ...], new: tuple[str, ...]) -> "MarkovSettings":
        renamed = dict(zip(old, new, strict=True))
        return replace(
            self,
            probe=Names(old).respelt(self.probe, new)[:LONGEST_PATH],
            path_start=self.path_start.with_states_renamed(renamed),
            future_start=self.future_start.with_states_renamed(renamed),
        )

    def for_another_table(self) -> "MarkovSettings":
        kept = self.asking(self.question.for_another_chain()) if self.source == "column" else self
        left = tuple(pair for pair in self.left if pair[0] != "column")
        return replace(kept, column=None, group=None, left=left)

    def on_show(self) -> "MarkovSettings":
        """Leave out the other sources."""
        usual = MarkovSettings()
        texts = self if self.source in ("words", "characters") else usual
        columns = self if self.source == "column" else usual
        return replace(
            self,
            text=texts.text,
            by_line=texts.by_line,
            column=columns.column,
            group=columns.group,
            matrix=self.matrix if self.source == "matrix" else usual.matrix,
            hidden=self.hidden if self.source == "hidden" else usual.hidden,
            left=(),
        )
