"""Sandboxed Jinja, for rule conditions and wording: a domain's files can compute text and nothing else."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, meta
from jinja2.runtime import Context
from jinja2.runtime import Macro as CompiledMacro
from jinja2.sandbox import ImmutableSandboxedEnvironment

from callframe.domain.files import Keys, mistake
from callframe.errors import CallframeError, DomainError

_MISTAKES = (TemplateError, ArithmeticError, LookupError, NameError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True)
class Macro:
    signature: str  # such as `clock(time)`
    body: str
    keys: Keys  # where it stands in its file

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0].strip()


class _Sandbox(ImmutableSandboxedEnvironment):
    called: set[str] | None = None  # the macros that have run, while someone wants to know

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:
        if __self.called is not None and isinstance(__obj, CompiledMacro):
            __self.called.add(__obj.name)
        return super().call(__context, __obj, *args, **kwargs)


class Macros:
    """Named templates that can call each other."""

    def __init__(self, paths: Sequence[Path], macros: Sequence[Macro], shared: Mapping[str, Any]) -> None:
        self._paths, self._shared = paths, shared
        self._macros = {macro.name: macro for macro in macros}
        self._sandbox = environment = _Sandbox(undefined=StrictUndefined)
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
        return Macros(self._paths, list((self._macros | changed).values()), self._shared)

    def _check_alone(self, macro: Macro, known: set[str]) -> None:
        try:
            self._sandbox.parse(macro.body)  # so that it cannot end its own definition and start another
            unknown = meta.find_undeclared_variables(self._sandbox.parse(_definition(macro))) - known
        except TemplateSyntaxError as error:
            raise CallframeError(f"the prompt {macro.name}: {error.message}") from error
        except RecursionError as error:
            raise CallframeError(f"the prompt {macro.name} is nested too deeply") from error
        if unknown:
            raise CallframeError(f"the prompt {macro.name}: there is nothing named {min(unknown)!r}")

    @contextmanager
    def recording(self) -> Iterator[set[str]]:
        """The names of the macros that run meanwhile."""
        called = self._sandbox.called = set[str]()
        try:
            yield called
        finally:
            self._sandbox.called = None

    def mistakes_besides(self, names: set[str], problem: str) -> list[DomainError]:
        others = (
            macro for name, macro in self._macros.items() if name not in names and macro.keys[0] == "phrases"
        )
        return [mistake(self._paths, macro.keys, f"{problem} {macro.name}") for macro in others]

    def bind(self, **variables: Any) -> Callable[..., str]:
        """A function that renders a macro by name. Macros do the same with `use`."""

        def use(name: str, *arguments: Any) -> str:
            macro = self._macros.get(name)
            if macro is None:
                raise mistake(self._paths, ["phrases"], f"there is no phrase named {name!r}")
            if self._sandbox.called is not None:
                self._sandbox.called.add(name)
            try:
                return " ".join(getattr(module, name)(*arguments).split())
            except _MISTAKES as error:
                raise mistake(self._paths, macro.keys, f"{macro.keys[-1]}: {error}") from error

        module = self._template.make_module({**variables, "use": use, "can_say": self.__contains__})
        return use


def _definition(macro: Macro) -> str:
    """On one line, so that an error's line number names the macro."""
    signature = macro.signature if "(" in macro.signature else f"{macro.signature}()"
    return f"{{% macro {signature} %}}{' '.join(macro.body.split())}{{% endmacro %}}"
