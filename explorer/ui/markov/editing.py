"""What a cell or a button of the chain's own tables does."""

from dataclasses import replace

from explorer.figures.actions import Action
from explorer.lesson import Lesson
from explorer.lesson.markov import LONGEST, MarkovSettings
from explorer.models.markov.names import Names
from explorer.models.markov.reading import read
from explorer.models.markov.typed import MOST_SYMBOLS, TypedChain, grids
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
                edited = settings.with_edit(_with_observations_following(new, old))
                session.change(Lesson, markov=_following(edited, old, action))


def _edited(typed: TypedChain, action: Action) -> TypedChain:
    """Make one edit. One for a state that has gone meanwhile, as after Undo, changes nothing."""
    states, symbols = (
        [str(n) for n in range(len(names))] for names in (typed.states, typed.symbols)
    )
    match action:
        case ["step", str(i), str(j), str(text)] if i in states and j in states:
            return typed.with_step(int(i), int(j), text)
        case ["emission", str(i), str(k), str(text)] if i in states and k in symbols:
            return typed.with_emission(int(i), int(k), text)
        case ["start", str(i), str(text)] if i in states and typed.is_hidden:
            return typed.with_start(int(i), text)
        case ["state", str(i), str(name)] if i in states:
            return typed.with_state_named(int(i), name)
        case ["symbol", str(k), str(name)] if k in symbols:
            return typed.with_symbol_named(int(k), name)
        case ["paste", str(block), *cell]:
            return _pasted(typed, block, cell)
        case ["transpose"] if read(typed).is_by_columns:  # which a second click no longer is
            return typed.transposed()
        case ["add state"] if len(states) < typed.most_states:
            return typed.with_new_state()
        case ["add symbol"] if 0 < len(symbols) < MOST_SYMBOLS:
            return typed.with_new_symbol()
        case ["remove state", str(i)] if i in states and len(states) > 1:
            return typed.without_state(int(i))
        case ["remove symbol", str(k)] if k in symbols and len(symbols) > 1:
            return typed.without_symbol(int(k))
    return typed


def _pasted(typed: TypedChain, block: str, cell: Action) -> TypedChain:
    tables = grids(typed)
    match cell:
        case ["step" | "emission" as table, str(i), str(j)] if table in tables:
            return tables[table].pasted(typed, block, int(i), int(j))
        case ["start", str(i)] if typed.is_hidden:
            return tables["start"].pasted(typed, block, int(i))
        case ["state", str(i)]:
            return tables["step"].pasted(typed, block, int(i), corner="row name")
        case ["symbol", str(k)] if typed.is_hidden:
            return tables["emission"].pasted(typed, block, 0, int(k), corner="column name")
    return typed


def _with_observations_following(new: TypedChain, old: TypedChain) -> TypedChain:
    """Let the observed symbols follow a renamed one."""
    if len(new.symbols) < len(old.symbols):
        return new
    seen = Names(old.symbol_names, are_states=False).respelt(old.seen, new.symbol_names)
    return replace(new, seen=seen) if len(seen) <= LONGEST else new


def _following(settings: MarkovSettings, old: TypedChain, action: Action) -> MarkovSettings:
    """Bring an added state into view, and let the path and the start follow a renamed one."""
    names = settings.typed.names
    if action == ["add state"]:
        return replace(settings, blocks=((len(names) - 1) // SHOWN, 0))
    if len(names) < len(old.names) or names == old.names:
        return settings
    return settings.with_states_renamed(old.names, names[: len(old.names)])
