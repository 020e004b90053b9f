"""What is open or in hand on each page. None of it enters a link."""

from dataclasses import dataclass, field

from explorer.lesson import Lesson
from explorer.models.classifiers.insight import Place
from explorer.models.evaluation.scores import Scores
from explorer.models.plane.learning import Curves
from explorer.models.plane.plane import Plane
from explorer.models.plane.scene import Scene
from explorer.tables.dataset import Dataset
from explorer.tables.files.reading import Reading


@dataclass
class Review:
    """What is open on the Evaluate page."""

    section: str = "errors"
    model: str = "nb"
    cell: tuple[int, int] | None = None  # of the confusion matrix
    listed: int = 0  # where the list of its rows begins
    row: int | None = None
    second_file: tuple[str, Reading] | None = None
    scores: dict[str, Scores] = field(default_factory=dict)  # by contender
    asked: object = None  # the table, options and seed that they are for


@dataclass
class Focus:
    """What is being looked at in the current table. None of it changes a number."""

    chosen: Place | None = None
    ranking: list[str] = field(default_factory=list)  # the columns, most telling first
    ranked_for: object = None  # the class and the features
    more_columns: int = 0
    more_values: dict[str, int] = field(default_factory=dict)
    all_classes: bool = False
    dismissed: set[str] = field(default_factory=set)  # doubts that the user has waved away
    listed_columns: int = 0  # in the check-up, which is closed at 0
    all_issues: bool = False
    review: Review = field(default_factory=Review)
    aspect: str = "pairs"  # the section of the Independence page
    pair: tuple[str, str] = ("", "")
    pair_class: str = ""
    binary_features: int = 10
    horizon: str = "path"  # the section of the Markov page
    searches: dict[int, str] = field(default_factory=dict)  # in the tables of words
    word: str | None = None
    first_row: int = 0
    first_column: int = 0


@dataclass
class Bench:
    """What is in hand on the Boundaries page."""

    own_scene: Scene | None = None  # kept while a preset is looked at
    panel: str = "why"
    tool: str = "probe"
    chosen_class: int = 0
    surface: str = "gda"
    zoom: float = 1
    drag: tuple[str, Scene] | None = None  # a stroke, and the scene in which it began
    dimensions: int = 20
    curves: tuple[object, Curves] | None = None  # with the settings that they were drawn for

    def class_in(self, scene: Scene) -> int:
        return min(self.chosen_class, len(scene.clouds) - 1)

    def panel_for(self, plane: Plane) -> str:
        return "why" if self.panel == "classes" and not plane.scene else self.panel

    def surface_among(self, keys: tuple[str, ...]) -> str:
        return self.surface if self.surface in keys else keys[0]


@dataclass
class Answers:
    """What the student has typed into one exercise."""

    exercise: object = None
    number: int = 0  # exercises so far, which keeps their fields apart
    typed: dict[str, str] = field(default_factory=dict)
    helped: dict[str, int] = field(default_factory=dict)  # 1 for the hint, 2 for the solution


@dataclass(frozen=True)
class Link:
    lesson: Lesson
    private: bool  # whether its table is an upload that must stay out
    state: str
    whole: bool


@dataclass
class Sharing:
    """How much of the lesson is kept outside the session."""

    allowed: str | None = None  # the token of an upload that may enter a link
    saved: Dataset | None = None  # as the last lesson file had it
    link: Link | None = None
