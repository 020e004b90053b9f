"""Version 2 of the stored format: version 1, and all that is open or chosen on each page."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from annotated_types import Interval, Len

from explorer.storage import version1
from explorer.storage.version1 import Scene, Typed

Route = Literal[
    "", "boundaries", "independence", "network", "priors", "markov", "evaluate", "practice"
]
Count = Annotated[int, Interval(ge=0, le=10_000_000)]
_Short = Annotated[str, Len(0, 100)]
_Topic = Literal[
    "counts",
    "zero",
    "smoothing",
    "missing",
    "gaussian",
    "markov",
    "own",
    "query",
    "network",
    "hidden",
]
_Section = Literal["losses", "equation", "check", "export", "corrections"]
_ChainSource = Literal["words", "characters", "column", "matrix", "hidden"]
_ChainSection = Literal["path", "future", "ends", "orders"]
_Opening = Literal["usual", "counted", "uniform", "state", "typed"]
_Sweep = Literal["forward", "backward", "viterbi", "smoothed"]
_TypedStart = Annotated[tuple[tuple[str, _Short], ...], Len(0, 2000)]  # by state


@dataclass(frozen=True)
class Options(version1.Options):
    text_model: Literal["multinomial", "bernoulli", "binary"] = "multinomial"  # type: ignore[assignment]
    prior: Literal["counted", "uniform", "typed"] = "counted"
    typed_prior: Annotated[tuple[tuple[str, _Short], ...], Len(0, 200)] = ()  # by class
    declared: Annotated[tuple[tuple[str, str], ...], Len(0, 200)] = ()  # a column, and its value
    model: Literal["nb", "cuts", "tan", "aode", "gda", "qda"] = "nb"


@dataclass(frozen=True)
class FirstPage:
    chosen: tuple[str, str | None] | None = None  # a class, and a column or null for the prior
    more_columns: Count = 0
    more_values: Mapping[str, Count] = field(default_factory=dict)
    all_classes: bool = False
    searches: Mapping[str, _Short] = field(default_factory=dict)
    word: str | None = None
    ranking: tuple[str, ...] = ()
    ranked_for: str | None = None
    checked: Annotated[str, Len(0, 40)] = ""
    pair: tuple[str, str] | None = None  # the classes whose equation was asked for
    section: _Section | None = None
    parent: str | None = None  # the column whose product AODE writes out


@dataclass(frozen=True)
class Action:
    """One row of a loss matrix, as it was typed."""

    name: str
    costs: Annotated[Mapping[str, _Short], Len(0, 1000)]  # by class


Losses = Annotated[tuple[Action, ...], Len(0, 36)]  # empty where there are none


@dataclass(frozen=True)
class Feature:
    """A feature's given probabilities, or its means and spreads, as they were typed."""

    name: str
    rows: Annotated[tuple[tuple[_Short, ...], ...], Len(1, 24)]  # each has a cell for each class
    values: tuple[str, ...] = ()  # one for each row of a table
    form: Literal["table", "variance", "deviation"] = "table"
    asked: str = ""


@dataclass(frozen=True)
class Probabilities:
    classes: Annotated[tuple[str, ...], Len(2, 12)]
    prior: tuple[_Short, ...]
    features: Annotated[tuple[Feature, ...], Len(0, 24)] = ()
    losses: Losses = ()
    private: bool = False


@dataclass(frozen=True)
class Given:
    on: bool = False
    start: _Short | None = None
    asked: tuple[str, ...] = ()
    own: Annotated[tuple[Probabilities, ...], Len(0, 10)] = ()
    editing: bool = False
    pair: tuple[str, str] | None = None
    section: _Section | None = None


@dataclass(frozen=True)
class Checkup:
    dismissed: tuple[str, ...] = ()
    listed_columns: Count = 0
    all_issues: bool = False
    pasted: bool = False


@dataclass(frozen=True)
class GaussianClass:
    name: _Short
    prior: _Short = ""
    mean: tuple[_Short, _Short] = ("0", "0")
    covariance: tuple[_Short, _Short, _Short] = ("1", "0", "1")  # σ₁₁, σ₁₂ and σ₂₂


@dataclass(frozen=True)
class Gaussians:
    """Each class's prior, mean and covariance, as they were typed."""

    classes: Annotated[tuple[GaussianClass, ...], Len(2, 8)]
    dimensions: Literal[1, 2] = 2
    shared: bool = False


@dataclass(frozen=True)
class Lab(version1.Lab):
    own_scenes: Annotated[tuple[Scene, ...], Len(0, 20)] = ()
    panel: Literal["why", "classes", "models", "probe"] = "why"
    tool: Literal["probe", "add", "move", "erase"] = "probe"
    chosen_class: Count = 0
    surface: str = "gda"
    dimensions: Annotated[int, Interval(ge=2, le=50)] = 40
    curves_for: int | None = None
    given: bool = False
    gaussians: Gaussians | None = None
    own_gaussians: Gaussians | None = None
    typed_probe: Annotated[tuple[_Short, ...], Len(0, 2)] = ()
    scene_losses: Losses = ()
    given_losses: Losses = ()
    pair: tuple[str, str] | None = None
    ranked_axes: bool = False


@dataclass(frozen=True)
class Graph(version1.Graph):
    section: Literal["pairs", "tree", "copy", "size"] = "pairs"
    pair: tuple[str, str] | None = None
    pair_class: str | None = None
    binary_features: Annotated[int, Interval(ge=2, le=30)] = 10


@dataclass(frozen=True)
class Node:
    """A node of a Bayesian network, as it was typed."""

    name: str
    values: Annotated[tuple[str, ...], Len(1, 24)]
    parents: tuple[Count, ...]  # by position among the nodes
    rows: tuple[tuple[_Short, ...], ...]  # the last parent's value changes fastest


@dataclass(frozen=True)
class Nodes:
    nodes: Annotated[tuple[Node, ...], Len(1, 40)]
    private: bool = False


@dataclass(frozen=True)
class NetworkQuestion:
    evidence: tuple[tuple[Count, Count], ...] | None = None  # a node, and its value
    section: Literal["observe", "working", "independence", "build"] = "observe"
    node: Count | None = None
    order: tuple[Count, ...] = ()
    pair: tuple[Count, Count] | None = None
    given: tuple[Count, ...] | None = None


@dataclass(frozen=True)
class Network(NetworkQuestion):
    start: _Short = "alarm"
    own: Annotated[tuple[Nodes, ...], Len(0, 10)] = ()
    left: Annotated[tuple[NetworkQuestion, ...], Len(0, 10)] = ()  # as each of `own` was left
    editing: bool = False


@dataclass(frozen=True)
class Belief(version1.Belief):
    pass


@dataclass(frozen=True)
class Transitions:
    """A chain as it was typed. A hidden one has the last four fields too."""

    states: tuple[str, ...]
    rows: tuple[tuple[_Short, ...], ...]
    start: tuple[_Short, ...] = ()
    symbols: tuple[str, ...] = ()
    emissions: tuple[tuple[_Short, ...], ...] = ()
    seen: Typed = ""


@dataclass(frozen=True)
class ChainQuestion:
    """What was asked of a chain that is out of sight."""

    probe: Annotated[str, Len(0, 500)] = ""
    opening: _Opening = "usual"
    start: str | None = None
    typed_start: _TypedStart = ()
    steps: Annotated[int, Interval(ge=0, le=1000)] = 2
    section: _ChainSection = "path"
    blocks: tuple[Count, Count] = (0, 0)
    sweep: _Sweep = "forward"
    worked: Count | None = None
    cell: tuple[Count, Count] | None = None
    first_column: Count = 0


@dataclass(frozen=True)
class OwnChain:
    typed: Transitions
    question: ChainQuestion = field(default_factory=ChainQuestion)


@dataclass(frozen=True)
class LeftSource:
    source: _ChainSource
    question: ChainQuestion


@dataclass(frozen=True)
class Chain(version1.Chain):
    source: _ChainSource = "words"  # type: ignore[assignment]
    steps: Annotated[int, Interval(ge=0, le=1000)] = 2
    by_line: bool = True
    verbatim: bool = False
    group: str | None = None
    typed: Transitions | _Short | None = None  # a text names a sample. None means `matrix`
    hidden: Transitions | _Short = "umbrella"
    own: Annotated[tuple[OwnChain, ...], Len(0, 20)] = ()
    left: Annotated[tuple[LeftSource, ...], Len(0, 5)] = ()
    opening: _Opening = "usual"
    typed_start: _TypedStart = ()
    section: _ChainSection = "path"
    blocks: tuple[Count, Count] = (0, 0)
    sweep: _Sweep = "forward"
    worked: Count | None = None
    cell: tuple[Count, Count] | None = None  # a column of the trellis, and a state
    first_column: Count = 0


@dataclass(frozen=True)
class Evaluation:
    section: Literal["errors", "confidence", "columns", "predict"] = "errors"
    model: str = ""
    cell: tuple[int, int] | None = None  # the true class, and the predicted one
    listed: Count = 0
    row: Count | None = None


@dataclass(frozen=True)
class Attempt:
    exercise: _Short
    typed: Mapping[str, Annotated[str, Len(0, 40)]] = field(default_factory=dict)
    helped: Mapping[str, Annotated[int, Interval(ge=0, le=2)]] = field(default_factory=dict)


@dataclass(frozen=True)
class Practice(version1.Practice):
    topic: _Topic = "counts"  # type: ignore[assignment]
    attempts: Annotated[tuple[Attempt, ...], Len(0, 100)] = ()
    hints: bool = True
    solutions: bool = True
    variants: bool = False
    student: _Short = ""
    is_set: bool = False
    ignores_options: bool = False


@dataclass(frozen=True)
class Step:
    """A change that the stored table has had already, and that a file to predict needs too."""

    column: str = ""  # empty for a cure of the layout
    renamed: str | None = None
    spellings: tuple[tuple[str, str], ...] = ()  # as written, and as meant
    mended: Literal["repeated_header", "second_header", "total_rows", "units_in_cells"] | None = (
        None
    )


@dataclass(frozen=True)
class Lesson(version1.Lesson):
    page: Route | None = None  # type: ignore[assignment, unused-ignore]  # may have more routes
    options: Options | None = None
    belief: Belief = field(default_factory=Belief)
    base: _Short | None = None  # names a table held elsewhere, of which `table` has the changes
    steps: tuple[Step, ...] = ()
    losses: Losses = ()
    candidates: tuple[str, ...] = ()  # for the class, until it is chosen. Several make a question
    withheld: bool = False  # the sender saw a table or a text that is not here
    lab: Lab = field(default_factory=Lab)
    graph: Graph = field(default_factory=Graph)
    network: Network = field(default_factory=Network)
    chain: Chain = field(default_factory=Chain)
    practice: Practice = field(default_factory=Practice)
    first_page: FirstPage = field(default_factory=FirstPage)
    given: Given = field(default_factory=Given)
    checkup: Checkup = field(default_factory=Checkup)
    evaluation: Evaluation = field(default_factory=Evaluation)


def upgraded(old: version1.Lesson) -> Lesson:
    """Migrate a lesson. Version 1 opened on the panel of its probe, and on that of its copies.

    Where it chose no axes, the more telling column went across. Its exercises took only α.
    A chain's text was one sequence, whose words were parted by spaces and commas alone.
    """
    has_lines = len(old.chain.text.strip().splitlines()) > 1
    has_marks = not all(mark.isalnum() or mark in " \n" for mark in old.chain.text)
    ranked = old.lab.own_data and len(old.lab.axes) < 2
    has_conventions = old.practice.topic in ("smoothing", "gaussian", "own")
    parts: dict[str, Any] = {
        "version": 2,
        "options": old.options and Options(**vars(old.options)),
        "lab": Lab(**vars(old.lab), panel="probe" if old.lab.probe else "why", ranked_axes=ranked),
        "graph": Graph(**vars(old.graph), section="copy" if old.graph.copies else "pairs"),
        "belief": Belief(**vars(old.belief)),
        "chain": Chain(**vars(old.chain), by_line=not has_lines, verbatim=has_marks),
        "practice": Practice(**vars(old.practice), ignores_options=has_conventions),
    }
    return Lesson(**(vars(old) | parts))
