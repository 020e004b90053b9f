"""A model that is typed, not fitted: its samples, and its cells."""

from dataclasses import replace
from functools import partial

from explorer.figures.actions import Action
from explorer.models.given.blocks import Block
from explorer.models.given.gaussians import PRIOR_GRID, TypedGaussians, moment_grid
from explorer.ui.boundaries.figures.cells import gaussian_cells
from explorer.ui.runtime.forms import form
from explorer.ui.session import Session


def editor(session: Session) -> None:
    cells = gaussian_cells(session.lesson.boundaries.typed)
    form(session, "gaussian-cells", cells, partial(edit, session))


def edit(session: Session, action: Action) -> None:
    settings = session.lesson.boundaries
    old, losses = settings.typed, settings.given_losses
    new = _edited(old, action)
    if new == old:
        return
    if new.dimensions != old.dimensions:
        settings = settings.unplaced()
    if losses and len(new.classes) == len(old.classes):
        losses = losses.with_classes_renamed(dict(zip(old.labels, new.labels, strict=True)))
    settings = replace(settings, gaussians=new, given_losses=losses)
    session.set(replace(session.lesson, boundaries=settings))


def _edited(typed: TypedGaussians, action: Action) -> TypedGaussians:
    match action:
        case ["write", str(k), str(part), str(i), str(j), str(text)] if int(k) < len(typed.classes):
            return typed.with_text((int(k), part, int(i) + int(j)), text)
        case ["paste", str(text), "write", str(k), str(part), str(i), str(j)]:
            return _pasted(typed, text, int(k), part, int(i), int(j))
        case ["add"]:
            return typed.with_another_class()
        case ["remove", str(k)]:
            return typed.without_class(int(k))
        case ["share"]:
            return replace(typed, shared=not typed.shared)
        case ["dimensions"]:
            return replace(typed, dimensions=1 if typed.dimensions == 2 else 2)
    return typed


def _pasted(typed: TypedGaussians, text: str, k: int, part: str, i: int, j: int) -> TypedGaussians:
    if part in ("name", "prior"):
        return PRIOR_GRID.pasted(typed, text, k, corner="row name" if part == "name" else "cell")
    column = 0 if part == "mean" else 1 + j
    block = Block.read(text, may_be_numbered=False)
    is_mean_in_a_row = not column and (block.height, block.width) == (1, typed.dimensions)
    return moment_grid(typed.dimensions, is_mean_in_a_row).pasted(
        typed, text, k * typed.dimensions + i, column
    )
