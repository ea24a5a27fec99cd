"""Sandboxed Jinja, for rule conditions and wording: a domain's files can compute text and nothing else."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from numbers import Number
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined, TemplateError, TemplateSyntaxError, Undefined, meta, nodes
from jinja2.runtime import Context
from jinja2.runtime import Macro as CompiledMacro
from jinja2.sandbox import ImmutableSandboxedEnvironment

from callframe.domain.files import KeyPath, mistake
from callframe.errors import CallframeError, DomainError

_MISTAKES = (
    TemplateError,
    ArithmeticError,
    AssertionError,
    LookupError,
    NameError,
    RecursionError,
    TypeError,
    ValueError,
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Macro:
    signature: str  # such as `clock(time)`
    body: str
    keys: KeyPath  # where it stands in its file

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0].strip()


@dataclass(frozen=True)
class MacroCall:
    """One use of a macro from outside."""

    name: str
    arguments: tuple[Any, ...]
    variables: dict[str, Any]


MacroObserver = Callable[[MacroCall, str, set[str]], None]  # with the text, and the macros that ran for it


class _PromptError(CallframeError):
    pass


def is_sayable(value: object) -> bool:
    return isinstance(value, str | Number | date) and not isinstance(value, bool)


def outer_names(tree: nodes.Template) -> set[str]:
    """Those that it uses and never sets. Jinja alone would count one that is set in a branch."""
    assigned = {node.name for node in tree.find_all(nodes.Name) if node.ctx == "store"}
    return meta.find_undeclared_variables(tree) - assigned


def _only_sayable(value: object) -> object:
    if is_sayable(value) or isinstance(value, Undefined):  # which has an error of its own
        return value
    raise TypeError(f"it prints a Python {type(value).__name__}, which is not text or a number")


class _Sandbox(ImmutableSandboxedEnvironment):
    called: set[str] | None = None  # the macros that have run, while someone wants to know
    prompts: Collection[str] = ()  # macros whose bodies are in no file

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(__obj, CompiledMacro):
            return __self.run(__obj.name, super().call, __context, __obj, *args, **kwargs)
        return super().call(__context, __obj, *args, **kwargs)

    def run(self, name: str, macro: Callable[..., str], /, *args: Any, **kwargs: Any) -> str:
        if self.called is not None:
            self.called.add(name)
        try:
            return macro(*args, **kwargs)
        except (*_MISTAKES, DomainError) as error:
            if name in self.prompts:
                raise _PromptError(f"the prompt {name}: {error}") from error
            raise


class Macros:
    """Named templates that can call each other."""

    def __init__(
        self,
        paths: Sequence[Path],
        macros: Sequence[Macro],
        shared: Mapping[str, Any],
        standard: "Macros | None" = None,
    ) -> None:
        """A rewording prints only text, and the `standard` macros stand in when it fails."""
        self._paths, self._shared, self._standard = paths, shared, standard
        self._observer: MacroObserver | None = None
        self._macros = {macro.name: macro for macro in macros}
        self._sandbox = environment = _Sandbox(
            undefined=StrictUndefined, finalize=_only_sayable if standard else None
        )
        if standard:
            environment.prompts = {one.name for one in macros if one != standard._macros[one.name]}
        environment.globals.update(shared)
        lines = [_definition(macro) for macro in self._macros.values()]
        try:
            self._template = environment.from_string("\n".join(lines))
        except TemplateSyntaxError as error:
            keys = list(self._macros.values())[error.lineno - 1].keys
            raise mistake(paths, keys, f"{keys[-1]}: {error.message}") from error
        except (RecursionError, SyntaxError, ValueError) as error:  # Python's own limits
            raise mistake(
                paths, macros[0].keys[:1], "something here is nested too deeply, or is too long a number"
            ) from error

    def __contains__(self, name: str) -> bool:
        return name in self._macros

    def extended(self, paths: Sequence[Path], macros: Sequence[Macro]) -> "Macros":
        return Macros([*self._paths, *paths], [*self._macros.values(), *macros], self._shared)

    def replaced(self, bodies: Mapping[str, str], variables: Collection[str]) -> "Macros":
        """With other bodies for some macros, which may use these variables besides their arguments."""
        changed = {name: replace(self._macros[name], body=body) for name, body in bodies.items()}
        for macro in changed.values():
            self._check_alone(macro, {*variables, *self._macros, "use", "can_say"})
        return Macros(
            self._paths, list((self._macros | changed).values()), self._shared, self._standard or self
        )

    def parsed(self, name: str) -> nodes.Template:
        """In a plain environment, to which the shared names are as undeclared as any other."""
        return Environment().parse(_definition(self._macros[name]))

    def _check_alone(self, macro: Macro, known: set[str]) -> None:
        try:
            self._sandbox.parse(macro.body)  # so that it cannot end its own definition and start another
            tree = self._sandbox.parse(_definition(macro))
            unknown = outer_names(tree) - known
        except TemplateSyntaxError as error:
            raise CallframeError(f"the prompt {macro.name}: {error.message}") from error
        except RecursionError as error:
            raise CallframeError(f"the prompt {macro.name} is nested too deeply") from error
        if unknown:
            raise CallframeError(f"the prompt {macro.name}: there is nothing named {min(unknown)!r}")
        if private := [node.attr for node in tree.find_all(nodes.Getattr) if node.attr.startswith("_")]:
            raise CallframeError(f"the prompt {macro.name}: the attribute {private[0]!r} is unsafe")

    @contextmanager
    def recording(self) -> Iterator[set[str]]:
        """The names of the macros that run meanwhile."""
        outer, called = self._sandbox.called, set[str]()
        self._sandbox.called = called
        try:
            yield called
        finally:
            self._sandbox.called = outer
            if outer is not None:
                outer |= called

    @contextmanager
    def observed(self, observer: MacroObserver) -> Iterator[None]:
        self._observer = observer
        try:
            yield
        finally:
            self._observer = None

    def mistakes_besides(self, names: set[str], problem: str) -> list[DomainError]:
        others = (
            macro for name, macro in self._macros.items() if name not in names and macro.keys[0] == "phrases"
        )
        return [mistake(self._paths, macro.keys, f"{problem} {macro.name}") for macro in others]

    def bind(self, **variables: Any) -> Callable[..., str]:
        """A function that renders a macro by name. Macros do the same with `use`."""
        use = self._use_with(variables)

        def say(name: str, *arguments: Any) -> str:
            if self._observer:
                with self.recording() as called:
                    text = use(name, *arguments)
                self._observer(MacroCall(name, arguments, variables), text, called)
                return text
            try:
                return use(name, *arguments)
            except (_PromptError, DomainError):
                if not self._standard:
                    raise
                logger.error("a reworded prompt failed, so %s was said in the standard words", name)
                return self._standard.say(MacroCall(name, arguments, variables))

        return say

    @cached_property
    def without_variables(self) -> Callable[..., str]:
        """Bound once, since binding defines every macro anew."""
        return self.bind()

    def say(self, macro_call: MacroCall) -> str:
        """Unobserved, and with nothing to stand in."""
        return self._use_with(macro_call.variables)(macro_call.name, *macro_call.arguments)

    def _use_with(self, variables: Mapping[str, Any]) -> Callable[..., str]:
        def use(name: str, *arguments: Any) -> str:
            macro = self._macros.get(name)
            if macro is None:
                raise mistake(self._paths, ["phrases"], f"there is no phrase named {name!r}")
            try:
                return " ".join(self._sandbox.run(name, getattr(module, name), *arguments).split())
            except _MISTAKES as error:
                raise mistake(self._paths, macro.keys, f"{macro.keys[-1]}: {error}") from error

        module = self._template.make_module({**variables, "use": use, "can_say": self.__contains__})
        return use


def _definition(macro: Macro) -> str:
    """On one line, so that an error's line number names the macro."""
    signature = macro.signature if "(" in macro.signature else f"{macro.signature}()"
    return f"{{% macro {signature} %}}{' '.join(macro.body.split())}{{% endmacro %}}"
