"""Between the lesson and the newest stored format. No other module knows both."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from functools import cache
from typing import Any, TypeVar, cast

from explorer.lesson import Lesson, TableLosses
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.checkup import CheckupSettings
from explorer.lesson.evaluation import EvaluationSettings
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.given import GivenSettings
from explorer.lesson.graph import GraphSettings
from explorer.lesson.markov import FIRST_MATRIX, ChainQuestion, MarkovSettings, Start
from explorer.lesson.network import NetworkSettings
from explorer.lesson.pages import PAGES
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.lesson.priors import PriorSettings
from explorer.lesson.work import model_of
from explorer.lesson.work_item import ItemSettings, WorkItem, new_id
from explorer.locales import Message
from explorer.models.classifiers.insight import Place
from explorer.models.core.options import Options
from explorer.models.given.gaussians import TypedClass, TypedGaussians
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.models.given.typed import TypedFeature, TypedModel
from explorer.models.markov.samples import chains
from explorer.models.markov.typed import MOST_SYMBOLS, TypedChain
from explorer.models.networks.typed import TypedNetwork, TypedNode
from explorer.models.plane.scene import Cloud, Scene
from explorer.storage import version1, version2, version3
from explorer.storage.formats import VERSION, Misfit, as_json, check_count, checked, damaged
from explorer.tables.dataset import Dataset
from explorer.tables.steps import Logarithm, RenameColumn, Respell, TableStep
from explorer.teaching.free import FreeQuestion

T = TypeVar("T")


def to_stored(lesson: Lesson, table: version1.Table) -> version3.Lesson:
    """Translate a lesson whose table has been stored already, whole or as its changes."""
    usual, first_page = _usual(table.sample), lesson.first_page
    columns = lesson.data.table.columns
    query = {name: text for name, text in lesson.query.items() if name in columns}
    chosen = first_page.chosen and (first_page.chosen.label, first_page.chosen.column)
    return version3.Lesson(
        version=VERSION,
        table=table,
        table_name=lesson.table_name,
        steps=tuple(_stored_steps(lesson.data.steps)),
        units={name: column.unit for name, column in columns.items() if column.unit},
        options=None if lesson.options == usual.options else _as(version3.Options, lesson.options),
        candidates=tuple(name for name in lesson.data.candidates if name in columns),
        query=None if query == usual.query else query,
        losses=_stored_losses(lesson.losses),
        losses_aside=tuple(
            _as(version3.TableLosses, aside, losses=_stored_losses(aside.losses))
            for aside in lesson.losses_aside
        ),
        first_page=_as(version3.FirstPage, first_page, chosen=chosen),
        given=_stored_given(lesson.given),
        checkup=_as(version2.Checkup, lesson.checkup),
        scene=_stored_scene(lesson.boundaries.scene),
        lab=_stored_lab(lesson.boundaries),
        graph=_as(version3.Graph, lesson.graph),
        network=_stored_network(lesson.network),
        belief=_as(version3.Belief, lesson.priors),
        chain=_stored_chain(lesson.markov),
        fold_seed=lesson.evaluation.seed,
        evaluation=_as(version3.Evaluation, lesson.evaluation),
        practice=_stored_practice(lesson.practice),
        other_pages=_stored_other_pages(lesson),
        work=tuple(map(_stored_item, lesson.work)),
        presenting=lesson.presenting,
        reveal=lesson.revealed,
    )


def from_stored(saved: version3.Lesson, data: Dataset) -> Lesson:
    if not {saved.page or "", *(saved.reveal or ()), *saved.other_pages} <= set(PAGES):
        raise damaged("page")
    usual, first_page = _usual(saved.table.sample), saved.first_page
    chosen = first_page.chosen and Place(*first_page.chosen)
    steps = tuple(map(_step, saved.steps))
    if any(
        name in data.table.columns and data.table[name].unit != unit
        for name, unit in saved.units.items()
    ):
        columns = {
            name: replace(column, unit=saved.units.get(name, ""))
            for name, column in data.table.columns.items()
        }
        data = replace(data, table=replace(data.table, columns=columns))
    if data.candidates != saved.candidates:
        data = replace(data, candidates=saved.candidates)
    return Lesson(
        data=replace(data, steps=steps) if steps else data,
        table_name=saved.table_name,
        options=usual.options if saved.options is None else _as(Options, saved.options),
        query=usual.query if saved.query is None else saved.query,
        losses=_losses(saved.losses),
        losses_aside=tuple(
            _as(TableLosses, aside, losses=_losses(aside.losses))
            for aside in saved.losses_aside
            if aside.losses
        ),
        first_page=_as(FirstPageSettings, first_page, chosen=chosen),
        given=_given(saved.given),
        checkup=_as(CheckupSettings, saved.checkup),
        boundaries=_boundaries(saved.lab, saved.scene),
        graph=_as(GraphSettings, saved.graph),
        network=_network(saved.network),
        priors=_as(PriorSettings, saved.belief),
        markov=_markov(saved.chain),
        evaluation=_as(EvaluationSettings, saved.evaluation, seed=saved.fold_seed),
        practice=_practice(saved.practice),
        other_pages=_other_pages(saved),
        work=tuple(item for item in map(_item, saved.work) if model_of(item)),
        presenting=saved.presenting,
        revealed=saved.reveal,
    )


def _as(kind: type[T], source: object, **given: object) -> T:
    """Make one dataclass from the like-named fields of another, and from those given.

    No default is ever used, so a field that is renamed or added on one side alone fails here.
    """
    names = [name for name in _stored_names(cast(Any, kind)) if name not in given]
    return kind(**{name: getattr(source, name) for name in names}, **given)


@cache
def _stored_names(kind: Any) -> list[str]:
    return [part.name for part in fields(kind) if part.compare]


def _stored_other_pages(lesson: Lesson) -> dict[str, Any]:
    routes = {page.settings: route for route, page in PAGES.items()}
    return {routes[kind]: as_json(settings) for kind, settings in lesson.other_pages.items()}


def _other_pages(saved: version3.Lesson) -> dict[type, object]:
    try:
        kinds = {route: PAGES[route].settings for route in saved.other_pages}
        return {kind: checked(kind, saved.other_pages[route]) for route, kind in kinds.items()}
    except Misfit as misfit:
        raise damaged(misfit.place) from misfit


def _stored_item(item: WorkItem) -> version3.WorkItem:
    stored = version3.WorkItem(item.kind, item.id, item.name, item.is_open, item.changed)
    match item.settings:
        case BoundarySettings():
            scene = _stored_scene(item.settings.scene)
            return replace(stored, scene=scene, lab=_stored_lab(item.settings))
        case GivenSettings():
            return replace(stored, given=_stored_given(item.settings))
        case NetworkSettings():
            return replace(stored, network=_stored_network(item.settings))
        case MarkovSettings():
            return replace(stored, chain=_stored_chain(item.settings))


def _item(saved: version3.WorkItem) -> WorkItem:
    settings: ItemSettings
    match saved.kind:
        case "scene" | "gaussians":
            settings = _boundaries(saved.lab, saved.scene)
        case "probabilities":
            settings = _given(saved.given)
        case "network":
            settings = _network(saved.network)
        case _:
            settings = _markov(saved.chain)
    item_id = saved.id or new_id()
    return WorkItem(saved.kind, settings, saved.name, saved.is_open, item_id, saved.changed)


def _stored_practice(settings: PracticeSettings) -> version3.Practice:
    attempts = tuple(_as(version2.Attempt, attempt) for attempt in settings.attempts)
    conventions = settings.conventions and _as(version3.Options, settings.conventions)
    free = _as(version3.FreeQuestion, settings.free)
    return _as(version3.Practice, settings, attempts=attempts, conventions=conventions, free=free)


def _practice(saved: version3.Practice) -> PracticeSettings:
    attempts = tuple(_as(Attempt, attempt) for attempt in saved.attempts)
    conventions = saved.conventions and _as(Options, saved.conventions)
    free = _as(FreeQuestion, saved.free)
    return _as(PracticeSettings, saved, attempts=attempts, conventions=conventions, free=free)


def _stored_steps(steps: Iterable[TableStep]) -> Iterator[version3.Step]:
    for step in steps:
        match step:
            case RenameColumn(column, name):
                yield version3.Step(column, renamed=name)
            case Respell(column, spellings):
                yield version3.Step(column, spellings=spellings)
            case Logarithm(column):
                yield version3.Step(column, logarithm=True)


def _step(saved: version3.Step) -> TableStep:
    if saved.logarithm:
        return Logarithm(saved.column)
    if saved.renamed is None:
        return Respell(saved.column, saved.spellings)
    return RenameColumn(saved.column, saved.renamed)


def _stored_losses(typed: TypedLosses | None) -> version2.Losses:
    return tuple(_as(version2.Action, action) for action in typed.actions) if typed else ()


def _losses(saved: version2.Losses) -> TypedLosses | None:
    return TypedLosses(tuple(_as(TypedAction, action) for action in saved)) if saved else None


def _stored_given(settings: GivenSettings) -> version3.Given:
    return _as(version3.Given, settings, edited=settings.edited and _stored_typed(settings.edited))


def _given(saved: version3.Given) -> GivenSettings:
    return _as(GivenSettings, saved, edited=saved.edited and _typed(saved.edited))


def _stored_typed(typed: TypedModel) -> version2.Probabilities:
    features = tuple(_as(version2.Feature, feature) for feature in typed.features)
    losses = _stored_losses(typed.losses)
    return _as(version2.Probabilities, typed, features=features, losses=losses)


def _typed(saved: version2.Probabilities) -> TypedModel:
    rows = [saved.prior, *(row for feature in saved.features for row in feature.rows)]
    if any(len(row) != len(saved.classes) for row in rows):
        raise damaged("given.edited")
    for feature in saved.features:
        shape = (len(feature.rows),) * 2 if feature.form == "table" else (2, 0)
        if (len(feature.rows), len(feature.values)) != shape:
            raise damaged("given.edited.features")
    features = tuple(_as(TypedFeature, feature) for feature in saved.features)
    return _as(TypedModel, saved, features=features, losses=_losses(saved.losses))


def _stored_network(settings: NetworkSettings) -> version3.Network:
    edited = None
    if typed := settings.edited:
        edited = version3.Nodes(
            tuple(_as(version2.Node, node) for node in typed.nodes), typed.private
        )
    return _as(version3.Network, settings, edited=edited)


def _network(saved: version3.Network) -> NetworkSettings:
    return _as(NetworkSettings, saved, edited=saved.edited and _nodes(saved.edited))


def _nodes(saved: version2.Nodes) -> TypedNetwork:
    typed = TypedNetwork(tuple(_as(TypedNode, node) for node in saved.nodes), saved.private)
    if all(parent < len(typed.nodes) for node in typed.nodes for parent in node.parents):
        typed.checked()  # which names a limit that is passed
    if not typed.is_well_formed:
        raise damaged("network.edited")
    return typed


def _stored_chain(settings: MarkovSettings) -> version3.Chain:
    def stored(held: TypedChain | str) -> version2.Transitions | str:
        return held if isinstance(held, str) else _as(version2.Transitions, held)

    return _as(
        version3.Chain,
        settings,
        matrix=version3.Chain.matrix,
        typed=None if settings.matrix == FIRST_MATRIX else stored(settings.matrix),
        hidden=stored(settings.hidden),
        left=tuple(
            version3.LeftSource(source, _stored_question(asked)) for source, asked in settings.left
        ),
        **_stored_starts(settings),
    )


def _markov(saved: version3.Chain) -> MarkovSettings:
    if saved.typed is None:
        matrix: TypedChain | str = TypedChain.from_text(saved.matrix)
    else:
        matrix = _held(saved.typed, "chain.typed", hidden=False)
    return _as(
        MarkovSettings,
        saved,
        matrix=matrix,
        hidden=_held(saved.hidden, "chain.hidden", hidden=True),
        left=tuple((left.source, _question(left.question)) for left in saved.left),
        **_starts(saved),
    )


def _stored_starts(asked: MarkovSettings | ChainQuestion) -> dict[str, object]:
    path, future = asked.path_start, _as(version3.Start, asked.future_start)
    return {
        "opening": path.opening,
        "start": path.state,
        "typed_start": path.typed,
        "future": future,
    }


def _starts(saved: version3.ChainQuestion) -> dict[str, Start]:
    path = Start(saved.opening, saved.start, saved.typed_start)
    return {"path_start": path, "future_start": _as(Start, saved.future)}


def _stored_question(question: ChainQuestion) -> version3.ChainQuestion:
    return _as(version3.ChainQuestion, question, **_stored_starts(question))


def _question(saved: version3.ChainQuestion) -> ChainQuestion:
    return _as(ChainQuestion, saved, **_starts(saved))


def _held(saved: version2.Transitions | str, where: str, hidden: bool) -> TypedChain | str:
    if isinstance(saved, str):
        if saved not in chains() or chains()[saved].is_hidden != hidden:
            raise damaged(where)
        return saved
    typed = _as(TypedChain, saved)
    check_count(Message("states"), len(typed.states), typed.most_states)
    check_count(Message("symbols"), len(typed.symbols), MOST_SYMBOLS)
    if not typed.is_well_formed or typed.is_hidden != hidden:
        raise damaged(where)
    return typed


@cache
def _usual(sample: str | None) -> Lesson:
    return Lesson.opening(sample) if sample else Lesson()


def _stored_lab(settings: BoundarySettings) -> version3.Lab:
    return _as(
        version3.Lab,
        settings,
        gaussians=settings.gaussians and _stored_gaussians(settings.gaussians),
        scene_losses=_stored_losses(settings.scene_losses),
        given_losses=_stored_losses(settings.given_losses),
        losses_aside={key: _stored_losses(typed) for key, typed in settings.losses_aside.items()},
    )


def _boundaries(saved: version3.Lab, scene: version1.Scene) -> BoundarySettings:
    return _as(
        BoundarySettings,
        saved,
        scene=_scene(scene),
        gaussians=saved.gaussians and _gaussians(saved.gaussians),
        scene_losses=_losses(saved.scene_losses),
        given_losses=_losses(saved.given_losses),
        losses_aside={key: _losses(rows) for key, rows in saved.losses_aside.items() if rows},
    )


def _stored_gaussians(typed: TypedGaussians) -> version2.Gaussians:
    classes = tuple(_as(version2.GaussianClass, one) for one in typed.classes)
    return _as(version2.Gaussians, typed, classes=classes)


def _gaussians(saved: version2.Gaussians) -> TypedGaussians:
    return _as(TypedGaussians, saved, classes=tuple(_as(TypedClass, one) for one in saved.classes))


def _stored_scene(scene: Scene) -> version1.Scene:
    clouds = tuple(_as(version1.Cloud, cloud) for cloud in scene.clouds)
    return _as(version1.Scene, scene, clouds=clouds)


def _scene(saved: version1.Scene) -> Scene:
    return _as(Scene, saved, clouds=tuple(_as(Cloud, cloud) for cloud in saved.clouds))
