"""Version 3 of the stored format: one list of work, and each setting with what it is about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from annotated_types import Interval, Len

from explorer.storage import version1, version2
from explorer.storage.version2 import Count, Losses, Transitions

_Short = Annotated[str, Len(0, 100)]
_Steps = Annotated[int, Interval(ge=0, le=9999)]  # the most means all
_TypedStart = Annotated[tuple[tuple[str, _Short], ...], Len(0, 2000)]  # by state
_Section = Literal[
    "contributions", "density", "losses", "errors", "equation", "check", "corrections"
]
_Model = Literal["nb", "cuts", "tan", "aode", "weighted", "gda", "qda", "logistic"]
_ChainSource = Literal["words", "characters", "column", "matrix", "hidden"]


@dataclass(frozen=True)
class TableLosses:
    """Losses that wait for their class column to be on show again."""

    sample: str | None  # None for the lesson's own table
    target: str
    losses: Losses


@dataclass(frozen=True)
class Options(version2.Options):
    model: _Model = "nb"  # type: ignore[assignment]


@dataclass(frozen=True)
class Step:
    """A change that the stored table has had already, and that a file to predict needs too."""

    column: str
    renamed: str | None = None
    spellings: tuple[tuple[str, str], ...] = ()  # as written, and as meant
    logarithm: bool = False


@dataclass(frozen=True)
class FirstPage(version2.FirstPage):
    """The settings of Naive Bayes."""

    section: _Section | None = None  # type: ignore[assignment]


@dataclass(frozen=True)
class Graph(version2.Graph):
    """The settings of Independence."""


@dataclass(frozen=True)
class Belief(version2.Belief):
    """The settings of Priors."""


@dataclass(frozen=True)
class Evaluation:
    """The settings of Evaluate."""

    method: Literal["folds", "last", "file"] = "folds"
    last_rows: Count | None = None
    section: Literal["errors", "confidence", "columns", "losses", "figures"] = "errors"
    cell: tuple[int, int] | None = None  # the true class, and the predicted one
    listed: Count = 0
    row: Count | None = None
    with_reasons: bool = False


@dataclass(frozen=True)
class Given:
    on: bool = False
    start: _Short | None = None
    asked: tuple[str, ...] = ()
    edited: version2.Probabilities | None = None
    pair: tuple[str, str] | None = None
    section: _Section | None = None


@dataclass(frozen=True)
class Lab(version1.Lab):
    """The settings of Boundaries."""

    panel: Literal["why", "classes", "models", "probe", "equation", "losses", "learning"] = "why"
    tool: Literal["probe", "add", "move", "erase"] = "probe"
    chosen_class: Count = 0
    surface: str = "gda"
    logistic: bool = False
    presents_density: bool = False
    dimensions: Annotated[int, Interval(ge=2, le=50)] = 40
    table_dimensions: Annotated[int, Interval(ge=2, le=50)] = 2
    curves_for: int | None = None
    given: bool = False
    gaussians: version2.Gaussians | None = None
    typed_probe: Annotated[tuple[_Short, ...], Len(0, 2)] = ()
    scene_losses: Losses = ()
    given_losses: Losses = ()
    # By the key of a sample with given Gaussians.
    losses_aside: Annotated[Mapping[str, Losses], Len(0, 100)] = field(default_factory=dict)
    pair: tuple[str, str] | None = None


@dataclass(frozen=True)
class Nodes(version2.Nodes):
    nodes: Annotated[tuple[version2.Node, ...], Len(1, 80)]


@dataclass(frozen=True)
class Network(version2.NetworkQuestion):
    start: _Short = "alarm"
    edited: Nodes | None = None
    question: Literal["posterior", "evidence", "explanation", "soft"] = "posterior"
    joined: tuple[Count, ...] = ()
    soft_node: Count | None = None
    soft_cells: tuple[_Short, ...] = ()


@dataclass(frozen=True)
class Start:
    """Where p(x₁) of the long run and of absorption comes from."""

    opening: Literal["usual", "counted", "uniform", "state", "typed"] = "usual"
    state: str | None = None
    typed: _TypedStart = ()


@dataclass(frozen=True)
class ChainQuestion(version2.ChainQuestion):
    """`opening`, `start` and `typed_start` are the path's alone."""

    opening: Literal["usual", "counted", "uniform", "state", "typed", "given"] = "usual"  # type: ignore[assignment]
    future: Start = field(default_factory=Start)


@dataclass(frozen=True)
class LeftSource:
    source: _ChainSource
    question: ChainQuestion


@dataclass(frozen=True)
class Chain(ChainQuestion):
    """The settings of Markov chains."""

    source: _ChainSource = "words"
    text: version1.Typed = version1.Chain.text
    by_line: bool = True
    column: str | None = None
    group: str | None = None
    matrix: version1.Typed = version1.Chain.matrix
    typed: Transitions | _Short | None = None  # a text names a sample. None means `matrix`
    hidden: Transitions | _Short = "umbrella"
    left: Annotated[tuple[LeftSource, ...], Len(0, 5)] = ()
    alpha: Annotated[float, Interval(ge=0, le=5)] = 0
    seed: version1.Seed = 0


@dataclass(frozen=True)
class FreeQuestion:
    text: Annotated[str, Len(0, 1000)] = ""
    has_choices: bool = False
    number: _Short = ""
    choice_lines: Annotated[str, Len(0, 1000)] = ""
    right_choice: Annotated[str, Len(0, 1000)] = ""
    hint: Annotated[str, Len(0, 300)] = ""


@dataclass(frozen=True)
class Practice:
    topic: Literal[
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
        "gda",
        "risk",
        "separation",
        "free",
    ] = "counts"
    seed: version1.Seed = 0
    attempts: Annotated[tuple[version2.Attempt, ...], Len(0, 100)] = ()
    hints: bool = True
    solutions: bool = True
    variants: bool = False
    student: _Short = ""
    is_set: bool = False
    conventions: Options | None = None  # None means the first page's options
    page: _Short = ""  # the route of the page whose problem is asked, if the topic is "query"
    naive_bayes_only: bool = False
    free: FreeQuestion = field(default_factory=FreeQuestion)
    holds_back: bool = False


@dataclass(frozen=True)
class WorkItem:
    """A model in My work. Its kind says which of the last five fields hold it."""

    kind: Literal["scene", "gaussians", "probabilities", "network", "sequence", "chain", "hmm"]
    id: _Short = ""
    name: _Short = ""
    is_open: bool = False
    changed: Annotated[int, Interval(ge=0, le=10**14)] = 0  # milliseconds since 1970; 0 if unknown
    scene: version1.Scene = field(default_factory=lambda: version1.Scene(seed=23))
    lab: Lab = field(default_factory=Lab)
    given: Given = field(default_factory=Given)
    network: Network = field(default_factory=Network)
    chain: Chain = field(default_factory=Chain)


@dataclass(frozen=True)
class Lesson(version2.Lesson):
    page: _Short | None = None  # type: ignore[assignment]
    table_name: _Short = ""
    first_page: FirstPage = field(default_factory=FirstPage)
    graph: Graph = field(default_factory=Graph)
    belief: Belief = field(default_factory=Belief)
    evaluation: Evaluation = field(default_factory=Evaluation)  # type: ignore[assignment]
    options: Options | None = None
    steps: tuple[Step, ...] = ()  # type: ignore[assignment]
    given: Given = field(default_factory=Given)  # type: ignore[assignment]
    lab: Lab = field(default_factory=Lab)  # type: ignore[assignment]
    network: Network = field(default_factory=Network)  # type: ignore[assignment]
    chain: Chain = field(default_factory=Chain)  # type: ignore[assignment]
    practice: Practice = field(default_factory=Practice)  # type: ignore[assignment]
    # By route, the settings of a page that has no key of its own.
    other_pages: Mapping[_Short, Mapping[str, Any]] = field(default_factory=dict)
    work: Annotated[tuple[WorkItem, ...], Len(0, 1000)] = ()
    units: Mapping[str, Annotated[str, Len(0, 131_072)]] = field(default_factory=dict)  # by column
    losses_aside: Annotated[tuple[TableLosses, ...], Len(0, 50)] = ()
    reveal: Mapping[_Short, _Steps] | None = None  # type: ignore[assignment]
