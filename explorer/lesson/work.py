"""What in a lesson the user made, and would miss. A sample, as it comes, is none of that."""

from collections.abc import Sequence

from explorer.lesson import Lesson
from explorer.lesson.boundaries import MOST_OWN_SCENES
from explorer.lesson.given import MOST_OWN as MOST_GIVEN
from explorer.lesson.markov import MOST_OWN as MOST_CHAINS
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.network import MOST_OWN as MOST_NETWORKS
from explorer.locales import Message
from explorer.models.plane.presets import preset_of
from explorer.models.plane.samples import sample_of


def has_own_table(lesson: Lesson) -> bool:
    data = lesson.data
    if data.source.sample:  # in the tour, editing a sample is only the step's task
        return data.table is not data.original.table and not lesson.tour
    return bool(data.source.file_name) or not data.is_blank


def has_own_work(lesson: Lesson) -> bool:
    """Say whether the user made anything beside the table: a scene, a chain or an answer."""
    boundaries, markov = lesson.boundaries, lesson.markov
    return bool(
        any(attempt.typed for attempt in lesson.practice.attempts)
        or lesson.given.own
        or lesson.network.own
        or boundaries.own_scenes
        or not preset_of(boundaries.scene)
        or not sample_of(boundaries.typed)
        or boundaries.own_gaussians
        or boundaries.scene_losses
        or boundaries.given_losses
        or boundaries.losses_aside
        or any(aside.sample for aside in lesson.losses_aside)
        or (lesson.losses and lesson.data.source.sample)
        or markov.text != MarkovSettings().text
        or markov.has_own_chain
    )


def overflow(before: Lesson, after: Lesson) -> Message | None:
    """Say so if a change pushed the oldest piece of the user's work off a full list."""
    scenes = (*after.boundaries.own_scenes, after.boundaries.scene)
    lists: list[tuple[Sequence[object], Sequence[object], int]] = [
        (before.given.own[::-1], after.given.own, MOST_GIVEN),
        (before.network.own[::-1], after.network.own, MOST_NETWORKS),
        (_chains(before)[:-2], _chains(after), MOST_CHAINS),
        (before.boundaries.own_scenes, scenes, MOST_OWN_SCENES),
    ]
    for oldest_first, now, most in lists:
        if len(oldest_first) < most or oldest_first[0] in now:
            continue
        if all(piece in now for piece in oldest_first[1:]):  # or this is another lesson altogether
            return Message(
                "This list holds {most} of your own, so the oldest was deleted. To keep it, undo "
                "and save a lesson file.",
                most=most,
            )
    return None


def _chains(lesson: Lesson) -> list[object]:
    """List the chains that are set aside, the oldest first, and then the two that are not."""
    settings = lesson.markov
    return [*(chain.typed for chain in settings.own), settings.matrix, settings.hidden]
