"""What a cell or a button of the chain's own tables does."""

from dataclasses import replace

from explorer.figures.actions import Action
from explorer.lesson import Lesson
from explorer.lesson.markov import LONGEST, MarkovSettings
from explorer.models.given.typed import put
from explorer.models.markov.names import Names
from explorer.models.markov.typed import MOST_SYMBOLS, TypedChain
from explorer.ui.markov.figures.blocks import SHOWN
from explorer.ui.session import Session


def act(session: Session, action: Action) -> None:
    settings = session.lesson.markov
    match action:
        case ["block", "rows" | "columns" as axis, str(n)] if n.isdecimal():
            rows, columns = settings.blocks
            blocks = (int(n), columns) if axis == "rows" else (rows, int(n))
            session.change(MarkovSettings, blocks=blocks)
        case _ if settings.is_typed:
            old = settings.typed
            if (new := _edited(old, action)) != old:
                session.change(Lesson, markov=_following(settings.with_edit(new), old))


def _edited(typed: TypedChain, action: Action) -> TypedChain:
    """Make one edit. One for a state that has gone meanwhile, as after Undo, changes nothing."""
    states, symbols = ([str(n) for n in range(len(own))] for own in (typed.states, typed.symbols))
    match action:
        case ["step", str(i), str(j), str(text)] if i in states and j in states:
            return typed.with_step(int(i), int(j), text)
        case ["emission", str(i), str(k), str(text)] if i in states and k in symbols:
            return typed.with_emission(int(i), int(k), text)
        case ["start", str(i), str(text)] if i in states and typed.is_hidden:
            return replace(typed, start=put(typed.start, int(i), text))
        case ["state", str(i), str(name)] if i in states:
            return replace(typed, states=put(typed.states, int(i), name))
        case ["symbol", str(k), str(name)] if k in symbols:
            renamed = replace(typed, symbols=put(typed.symbols, int(k), name))
            seen = Names(typed.symbol_names).respelt(typed.seen, renamed.symbol_names)
            return replace(renamed, seen=seen if len(seen) <= LONGEST else typed.seen)
        case ["add state"] if len(states) < typed.most_states:
            return typed.with_new_state()
        case ["add symbol"] if 0 < len(symbols) < MOST_SYMBOLS:
            return typed.with_new_symbol()
        case ["remove state", str(i)] if i in states and len(states) > 1:
            return typed.without_state(int(i))
        case ["remove symbol", str(k)] if k in symbols and len(symbols) > 1:
            return typed.without_symbol(int(k))
    return typed


def _following(settings: MarkovSettings, old: TypedChain) -> MarkovSettings:
    """Bring a new state into view, and let the path and the start follow a renamed one."""
    names = settings.typed.names
    if len(names) > len(old.names):
        return replace(settings, blocks=((len(names) - 1) // SHOWN, 0))
    if len(names) < len(old.names) or names == old.names:
        return settings
    return settings.with_states_renamed(old.names, names)
