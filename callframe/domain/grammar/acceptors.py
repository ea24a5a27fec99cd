"""Each concept as an acceptor of its own, with the database's names written out."""

from collections.abc import Mapping

import pynini
import pywrapfst

from callframe.domain.grammar import compiler
from callframe.domain.grammar.names import NameIndex
from callframe.domain.text.tokeniser import BREAK
from callframe.errors import CallframeError


class ConceptAcceptors:
    def __init__(
        self,
        every: pywrapfst.Fst,
        labels: Mapping[str, int],
        kinds: Mapping[int, str],
        names: NameIndex,
        concept_count: int,
    ) -> None:
        """`every` is the compiler's acceptor, with `labels` for words and `kinds` for names."""
        self._every = pynini.Fst.from_pywrapfst(pywrapfst.convert(every, "vector"))
        self._kinds, self._names = kinds, names
        self._name_acceptors: dict[int, pynini.Fst] = {}
        self._read = [*(label for word, label in labels.items() if word != BREAK), *kinds]
        in_names = (word for kind in kinds.values() for words in names.spellings[kind] for word in words)
        others = sorted(set(in_names) - labels.keys())
        first_free = 1 + concept_count + len(labels) + len(kinds)
        self._labels = {**labels, **{word: label for label, word in enumerate(others, first_free)}}
        self._symbols = pywrapfst.SymbolTable()
        self._symbols.add_symbol("<eps>", 0)
        for word, label in self._labels.items():
            if word != BREAK:
                self._symbols.add_symbol(word, label)

    def of(self, concept: str, label: int) -> pynini.Fst:
        keep = pynini.Fst()
        keep.add_states(2)
        keep.set_start(0)
        keep.set_final(1)
        free = pywrapfst.Weight.one(keep.weight_type())
        keep.add_arc(0, pywrapfst.Arc(label, 0, free, 1))
        for word in self._read:
            keep.add_arc(0, pywrapfst.Arc(word, word, free, 0))
        found: pynini.Fst = pynini.compose(self._every, keep.arcsort()).project("output").rmepsilon()
        read = {arc.ilabel for state in found.states() for arc in found.arcs(state)}
        if called := {kind: self._name_acceptor(kind) for kind in read & self._kinds.keys()}:
            found = compiler.expand(found.minimize(), called).rmepsilon()
            limit = found.num_states() + compiler.MAX_EXTRA_STATES
            found = pynini.determinize(found, nstate=limit) if found.num_states() else found
            if found.num_states() >= limit:
                problem = f"listing it with its names takes over the limit of {limit:,} states"
                raise CallframeError(f"<{concept}> is too ambiguous: {problem}")
        found.minimize().arcsort()
        found.set_input_symbols(self._symbols).set_output_symbols(self._symbols)
        return found

    def _name_acceptor(self, kind: int) -> pynini.Fst:
        if kind not in self._name_acceptors:
            tree = pynini.Fst()
            tree.set_start(tree.add_state())
            free = pywrapfst.Weight.one(tree.weight_type())
            following: dict[tuple[int, str], int] = {}
            for words in (words for words in self._names.spellings[self._kinds[kind]] if BREAK not in words):
                state = 0
                for word in words:
                    if (state, word) not in following:
                        label, following[state, word] = self._labels[word], tree.add_state()
                        tree.add_arc(state, pywrapfst.Arc(label, label, free, following[state, word]))
                    state = following[state, word]
                tree.set_final(state)
            self._name_acceptors[kind] = tree.minimize()
        return self._name_acceptors[kind]
