"""Choose how a chain starts: as counted, uniformly, in one state, or by typed probabilities."""

from htpy import Element, Node, div, label

from explorer.figures.actions import choice
from explorer.figures.cells import faults, probability_cell
from explorer.figures.palette import chip
from explorer.lesson.chains import first_state, typed_start
from explorer.lesson.markov import MarkovSettings, Start
from explorer.locales import _
from explorer.models.markov.chain import MarkovChain
from explorer.ui.markov.figures.blocks import Blocks


def picker(chain: MarkovChain, settings: MarkovSettings, start: Start) -> Element:
    titles = {} if settings.is_typed else {"counted": _("estimated from the sequence")}
    if settings.section == "path":
        titles["given"] = _("the first state is given")
    titles |= {"uniform": _("uniform (all equally likely)"), "typed": _("typed probabilities")}
    titles |= {
        str(i): _("start in {state}", state=name[:24]) for i, name in enumerate(chain.states)
    }
    chosen = str(first_state(chain, start)) if start.opening == "state" else start.opening
    name = _("Initial distribution")
    return label(".initial")[name, choice(name, titles, chosen, "opening")]


def typed_cells(chain: MarkovChain, start: Start, blocks: Blocks) -> Node:
    if start.opening != "typed":
        return None
    row, texts, boxes = typed_start(chain, start), dict(start.typed), []
    for i in blocks.rows:
        state = chain.states[i]
        cell = probability_cell(f"p(x₁={state})", texts.get(state, ""), row, i, "start", state)
        boxes.append(label[chip(i, state), cell])
    return [div(".typed-start")[boxes], row.note and faults([], [row.note])]
