"""The error rate of the first page's model, for its section and for its document."""

from dataclasses import replace

from htpy import Node

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.locales import Message, _
from explorer.models.classifiers import choice
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.classifier import Classifier
from explorer.models.core.input_space import InputSpace
from explorer.models.core.options import Options
from explorer.models.given.reading import read
from explorer.models.given.typed import TypedModel
from explorer.ui.controls import given, losses
from explorer.ui.naive_bayes.figures.error_rate import whole_classifier
from explorer.ui.runtime.components import html
from explorer.ui.session import Session


def show(session: Session) -> None:
    html(session, "error-rate", working(session))


def working(session: Session) -> Node:
    """List every input and sum over them, or say why that cannot be done."""
    try:
        space = input_space(session)
    except InputError as error:
        return remarks.notice(_(error.message), tone="change")
    lesson = session.lesson
    typed = given.on_show(session)[0].losses if lesson.given.on else lesson.losses
    if unfinished := losses.unfinished(typed, space.classes):
        return [unfinished, whole_classifier(space, None)]
    return whole_classifier(space, typed.read(space.classes) if typed else None)


def input_space(session: Session) -> InputSpace:
    """Return the model's inputs. A change of the query or the losses does not work them again."""
    if not session.lesson.given.on:
        return session.remember(_counted, session.chosen_counts(), session.lesson.options)
    typed = given.on_show(session)[0]
    return session.remember(_given, replace(typed, losses=None).asking([""] * len(typed.features)))


def _counted(counts: Classifier, options: Options) -> InputSpace:
    return InputSpace.of(with_prior(choice.smoothed(counts, options), options))


def _given(typed: TypedModel) -> InputSpace:
    model = read(typed).model
    if not model or len(model.features) < len(typed.features):
        raise InputError(Message("Type every probability to see the error rate."))
    return InputSpace.of(model)
