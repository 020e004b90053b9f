"""The stored format's fields and defaults. Imported on first use: the first page can do without."""

from typing import Annotated, Literal

from annotated_types import Interval
from pydantic import BaseModel, ConfigDict, ValidationError

from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.graph import GraphSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.practice import PracticeSettings
from explorer.lesson.priors import PriorSettings
from explorer.models.core.options import Options
from explorer.models.plane.presets import PRESETS
from explorer.models.plane.scene import Scene, Seed
from explorer.storage.tables import StoredTable, damaged

Route = Literal["", "boundaries", "independence", "priors", "markov", "evaluate", "practice"]


class Stored(BaseModel):
    """What is left out has its default, so the defaults are part of the format too."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    version: Literal[1]
    page: Route | None = None  # in a link, these two are in the address itself
    language: str | None = None
    table: StoredTable = StoredTable("lesson")
    options: Options | None = None  # None means the sample's own, as for the query
    query: dict[str, str] | None = None
    scene: Scene = PRESETS["correlated"].scene
    lab: BoundarySettings = BoundarySettings()
    graph: GraphSettings = GraphSettings()
    belief: PriorSettings = PriorSettings()
    chain: MarkovSettings = MarkovSettings()
    practice: PracticeSettings = PracticeSettings()
    fold_seed: Seed = 0
    presenting: bool = False
    reveal: Annotated[int, Interval(ge=0, le=9999)] | None = None


def validated(state: object) -> Stored:
    try:
        return Stored.model_validate(state)
    except ValidationError as error:
        raise damaged(".".join(map(str, error.errors()[0]["loc"]))[:60] or "JSON") from error
