"""Sandboxed Jinja, for rule conditions and wording: a domain's files can compute text and nothing else."""

import logging
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, partial
from numbers import Number
from pathlib import Path
from types import CodeType
from typing import Any, cast

from jinja2 import Environment, StrictUndefined, TemplateError, TemplateSyntaxError, Undefined, meta, nodes
from jinja2.runtime import Context
from jinja2.runtime import Macro as CompiledMacro
from jinja2.sandbox import ImmutableSandboxedEnvironment

from callframe.domain.files import KeyPath, mistake
from callframe.domain.folder import is_owners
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

MAX_COMPILED = 4096

_variables: ContextVar[Mapping[str, Any]] = ContextVar("variables")  # of the phrase that is being said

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


class _Scope(Mapping[str, Any]):
    """What a macro can name: the other macros, then the variables of its use, then what is shared."""

    def __init__(
        self, macros: Collection[str], compiled: Callable[[str], Any], shared: Mapping[str, Any]
    ) -> None:
        self._macros, self._compiled, self._shared = macros, compiled, shared

    def __contains__(self, name: object) -> bool:
        return name in self._macros or name in self._shared or name in _variables.get({})

    def __getitem__(self, name: str) -> Any:
        if name in self._macros:
            return self._compiled(name)
        variables = _variables.get({})
        return variables[name] if name in variables else self._shared[name]

    def __iter__(self) -> Iterator[str]:
        return iter({*self._macros, *_variables.get({}), *self._shared})

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Macros:
    """Named templates that can call each other. Each is compiled once, when it is first used."""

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
        self._sandbox = environment = _sandbox(standard is not None)
        if standard:
            environment.prompts = {one.name for one in macros if one != standard._macros[one.name]}
        environment.globals.update(shared)
        self._compiled: dict[str, Callable[..., str]] = {}
        self._scope = _Scope(
            self._macros, self._macro, {**environment.globals, "use": self._use, "can_say": self.__contains__}
        )
        self.without_variables = self.bind()
        if standard or any(map(is_owners, paths)):
            self.compile()  # a mistake is reported now, and not in a call

    def compile(self) -> None:
        for name in self._macros:
            self._macro(name)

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
        use = partial(self._use_with, variables)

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

    def say(self, macro_call: MacroCall) -> str:
        """Unobserved, and with nothing to stand in."""
        return self._use_with(macro_call.variables, macro_call.name, *macro_call.arguments)

    def _use_with(self, variables: Mapping[str, Any], name: str, *arguments: Any) -> str:
        outer = _variables.set(variables)
        try:
            return self._use(name, *arguments)
        finally:
            _variables.reset(outer)

    def _use(self, name: str, *arguments: Any) -> str:
        macro = self._macros.get(name)
        if macro is None:
            raise mistake(self._paths, ["phrases"], f"there is no phrase named {name!r}")
        try:
            return " ".join(self._sandbox.run(name, self._macro(name), *arguments).split())
        except _MISTAKES as error:
            raise mistake(self._paths, macro.keys, f"{macro.keys[-1]}: {error}") from error

    def _macro(self, name: str) -> Callable[..., str]:
        if name not in self._compiled:
            keys = self._macros[name].keys
            try:
                code = _code(_definition(self._macros[name]), self._standard is not None)
            except TemplateSyntaxError as error:
                raise mistake(self._paths, keys, f"{keys[-1]}: {error.message}") from error
            except (RecursionError, SyntaxError, ValueError) as error:  # Python's own limits
                problem = "something here is nested too deeply, or is too long a number"
                raise mistake(self._paths, keys, problem) from error
            template = self._sandbox.template_class.from_code(self._sandbox, code, {})
            module = template.make_module(cast(dict[str, Any], self._scope), shared=True)
            self._compiled[name] = getattr(module, name, None) or self._sandbox.undefined(name=name)
        return self._compiled[name]


def _sandbox(prints_only_text: bool) -> _Sandbox:
    return _Sandbox(
        undefined=StrictUndefined, optimized=False, finalize=_only_sayable if prints_only_text else None
    )


@lru_cache(MAX_COMPILED)
def _code(definition: str, prints_only_text: bool) -> CodeType:
    """Shared, so a domain that is opened again compiles only the phrases that have changed."""
    return _sandbox(prints_only_text).compile(definition)


def _definition(macro: Macro) -> str:
    signature = macro.signature if "(" in macro.signature else f"{macro.signature}()"
    return f"{{% macro {signature} %}}{' '.join(macro.body.split())}{{% endmacro %}}"
