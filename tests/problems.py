"""A problem of each kind, set up on its page and then set as a question."""

from dataclasses import replace

from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.given import GivenSettings
from explorer.lesson.markov import MarkovSettings, Start
from explorer.lesson.network import NetworkSettings
from explorer.lesson.practice import PracticeSettings
from explorer.models.core.options import Options
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.models.markov.samples import chains
from explorer.models.plane.samples import gaussian_samples
from tests.claims.pages import table

CALLS = ((3, 0), (4, 0))  # John and Mary both call
OZ = chains()["oz"].typed["en"]
ROWS = table("a,b,y", ["0,0,p", "2,1,p", "1,2,p", "3,3,q", "5,3,q", "4,6,q"])
ROWS = ROWS.with_role("a", "number").with_role("b", "number")


def asking(page, *settings, lesson=None, **fields):
    lesson = replace(lesson or Lesson.opening(), **fields)
    for part in (*settings, PracticeSettings("query", page=page)):
        lesson = lesson.with_settings(part)
    return lesson


def network(start="alarm", **settings):
    return asking("network", NetworkSettings(start, **settings))


def chain(sample=None, **settings):
    shown = MarkovSettings().with_chain(sample) if sample else MarkovSettings()
    return asking("markov", replace(shown, **settings))


def gaussians(sample, probe, **settings):
    shown = BoundarySettings().with_gaussians(gaussian_samples()[sample].typed)
    return asking("boundaries", replace(shown, probe=probe, **settings))


def losses(**costs):
    return TypedLosses(tuple(TypedAction(name, row) for name, row in costs.items()))


def umbrella(seen, sweep):
    return chain(
        "umbrella", hidden=replace(chains()["umbrella"].typed["en"], seen=seen), sweep=sweep
    )


REJECT = losses(
    yes={"yes": "0", "no": "4"}, no={"yes": "1", "no": "0"}, wait={"yes": ".5", "no": ".5"}
)
PROBLEMS = {
    "given losses": asking("", GivenSettings.starting("cells")),
    "table losses": asking("", losses=losses(a={"0": "0", "1": "9"}, b={"0": "1", "1": "0"})),
    "gda on rows": asking(
        "", lesson=ROWS, options=Options(model="gda"), query={"a": "2", "b": "3"}
    ),
    "qda on iris": asking("", lesson=Lesson.opening("iris"), options=Options(model="qda")),
    "parabola": gaussians("parabola", (4.0, 2.0)),
    "dividend": gaussians("dividend", (4.0, 0.0), given_losses=REJECT),
    "scene": asking("boundaries", BoundarySettings(probe=(0.5, -0.25))),
    "posterior": network(evidence=CALLS, node=0),
    "marginal": network(evidence=(), node=3),
    "two nodes": network(evidence=CALLS, node=0, joined=(1,)),
    "evidence": network(evidence=CALLS, question="evidence"),
    "explanation": network(evidence=CALLS, question="explanation"),
    "soft": network(evidence=(), node=0, question="soft", soft_node=2, soft_cells=("0.8", "")),
    "clinic": network("chest_clinic", evidence=((7, 0),)),
    "naive network": network("naive"),
    "separation": network("sprinkler", section="independence", pair=(1, 2), given=(0,)),
    "counted path": chain(),
    "smoothed path": chain(alpha=1),
    "counted future": chain(section="future"),
    "given path": chain("oz", matrix=OZ, probe="Nice Rain Rain", path_start=Start("given")),
    "future": chain("oz", section="future"),
    "absorption": chain("drunkard"),
    "forward": chain("boxes"),
    "backward": chain("boxes", sweep="backward"),
    "viterbi": chain("boxes", sweep="viterbi"),
    "smoothing": umbrella("umbrella umbrella", "smoothed"),
    "prediction": umbrella("umbrella ?", "forward"),
}
