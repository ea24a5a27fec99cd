"""JSGF grammars: reading them, compiling them to transducers, matching and sampling."""
