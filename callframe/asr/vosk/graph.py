"""Compiles a domain's class trigram into the `Gr.fst` that Vosk searches."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import pynini
import pywrapfst

from callframe.asr.language_model.model import GENERAL_WORDS, LanguageModel, class_token
from callframe.asr.language_model.spellings import Spellings
from callframe.asr.language_model.trigram import END, START, Trigram
from callframe.domain.spans import Words
from callframe.nbest import UNKNOWN_WORD

GARBAGE_PROBABILITY = 0.01  # of the model's own unknown word, among words outside the domain
PAUSE_COST = 6.0
EVEN_SHARE = 0.2  # of the probability at each step through an entity, which all its next words share alike
MAX_CLASS_ARCS = (
    100_000  # a class is copied for each history that ends in it, until its copies hold this many
)


def write_graph(model: LanguageModel, path: Path) -> None:
    ids = model.vocabulary.ids
    classes = {
        class_token(name): _entity(model.acceptors[name], model.samples[name], model.spellings, ids)
        for name in model.entities
    }
    copies = {token: MAX_CLASS_ARCS // max(1, _arc_count(fst)) for token, fst in classes.items()}
    trigram = model.class_trigram(copies | {UNKNOWN_WORD: 0})
    general = model.general_words(trigram, GENERAL_WORDS)
    if UNKNOWN_WORD in ids:
        general[UNKNOWN_WORD] = GARBAGE_PROBABILITY
    classes[UNKNOWN_WORD] = _one_of({ids[word]: probability for word, probability in general.items()})

    root = max(ids.values()) + 1
    labels = ids | {token: label for label, token in enumerate(classes, root + 1)}
    sentences = _sentences(trigram, labels, [ids[word] for word in model.spellings.pauses])
    parts = [(root, sentences), *((labels[token], fst) for token, fst in classes.items())]
    graph = pynini.replace(parts, call_arc_labeling="neither").connect().arcsort("ilabel")

    symbols = pywrapfst.SymbolTable("words")
    symbols.add_symbol("<eps>", 0)
    for word, label in ids.items():
        symbols.add_symbol(word, label)
    graph.set_output_symbols(symbols).write(str(path))


def _sentences(trigram: Trigram, labels: Mapping[str, int], pauses: list[int]) -> pynini.Fst:
    """A state for each history, with an epsilon arc to the next shorter one."""
    fst = pynini.Fst()
    states = {history: fst.add_state() for history in trigram.following}
    fst.set_start(states[START,])
    for history, state in states.items():
        for token, probability in trigram.following[history].items():
            if token == END:
                fst.set_final(state, -math.log(probability))
            else:
                after = states[trigram.known_history((*history, token))]
                fst.add_arc(state, _arc(labels[token], -math.log(probability), after))
        if history:
            fst.add_arc(state, _arc(0, -math.log(trigram.backoff[history]), states[history[1:]]))
        if len(history) == 1:
            for label in pauses:
                fst.add_arc(state, _arc(label, PAUSE_COST, state))
    return fst


def _entity(
    phrases: pynini.Fst, samples: Iterable[Words], spellings: Spellings, ids: Mapping[str, int]
) -> pynini.Fst:
    """Every phrase of an entity that the model can say, weighted by how often its grammar gave each step."""
    symbols = phrases.input_symbols()
    steps = [{arc.ilabel: arc.nextstate for arc in phrases.arcs(state)} for state in phrases.states()]
    taken: list[Counter[int]] = [Counter() for _ in steps]  # label 0 counts the phrases that end there
    for sample in samples:
        state = phrases.start()
        for label in map(symbols.find, sample):
            if label not in steps[state]:
                break  # a phrase that needs a <BREAK> can only be typed
            taken[state][label] += 1
            state = steps[state][label]
        else:
            taken[state][0] += 1

    weighted = pynini.Fst()
    weighted.add_states(len(steps))
    weighted.set_start(phrases.start())
    for state, counts in enumerate(taken):
        choices = [*steps[state], *([0] if math.isfinite(float(phrases.final(state))) else [])]
        total = counts.total() + len(choices)
        for label in choices:
            cost = -math.log((1 - EVEN_SHARE) * (counts[label] + 1) / total + EVEN_SHARE / len(choices))
            if label:
                weighted.add_arc(state, _arc(label, cost, steps[state][label]))
            elif state != phrases.start():  # an empty entity would make a cycle of epsilons
                weighted.set_final(state, cost)
    spelt = pynini.compose(_speller(spellings, symbols, ids), weighted)
    spelt.project("input").rmepsilon()
    return spelt


def _speller(spellings: Spellings, symbols: pywrapfst.SymbolTableView, ids: Mapping[str, int]) -> pynini.Fst:
    """A transducer from the model's words to the domain's."""
    fst = pynini.Fst()
    hub = fst.add_state()
    fst.set_start(hub).set_final(hub)
    for spelling in spellings:
        if not all(map(symbols.member, spelling.domain)):
            continue
        pairs = [(0, symbols.find(word)) for word in spelling.domain] + [
            (ids[word], 0) for word in spelling.model
        ]
        state = hub
        for step, (heard, meant) in enumerate(pairs, start=1):
            after = hub if step == len(pairs) else fst.add_state()
            fst.add_arc(state, pywrapfst.Arc(heard, meant, -math.log(spelling.weight) / len(pairs), after))
            state = after
    return fst


def _one_of(probabilities: Mapping[int, float]) -> pynini.Fst:
    fst = pynini.Fst()
    start, end = fst.add_state(), fst.add_state()
    for label, probability in probabilities.items():
        fst.add_arc(start, _arc(label, -math.log(probability), end))
    fst.set_start(start).set_final(end)
    return fst


def _arc(label: int, cost: float, after: int) -> pywrapfst.Arc:
    return pywrapfst.Arc(label, label, cost, after)


def _arc_count(fst: pynini.Fst) -> int:
    return sum(fst.num_arcs(state) for state in fst.states())
