"""What in a lesson the user made, and would miss. A sample, as it comes, is none of that."""

from explorer.lesson import Lesson
from explorer.lesson.markov import MarkovSettings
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
