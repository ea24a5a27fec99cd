"""Sandboxed Jinja, for rule conditions and wording: a domain's files can compute text and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from callframe.domain.files import Keys, mistake


@dataclass(frozen=True)
class Macro:
    signature: str  # such as `clock(time)`
    body: str
    keys: Keys  # where it stands in its file

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0].strip()


class Macros:
    """Named templates that can call each other."""

    def __init__(self, paths: Sequence[Path], macros: Sequence[Macro], shared: Mapping[str, Any]) -> None:
        self._paths = paths
        self._macros = {macro.name: macro for macro in macros}
        environment = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
        environment.globals.update(shared)
        lines = [_definition(macro) for macro in self._macros.values()]
        try:
            self._template = environment.from_string("\n".join(lines))
        except TemplateSyntaxError as error:
            keys = list(self._macros.values())[error.lineno - 1].keys
            raise mistake(paths, keys, f"{keys[-1]}: {error.message}") from error

    def __contains__(self, name: str) -> bool:
        return name in self._macros

    def bind(self, **variables: Any) -> Callable[..., str]:
        """A function that renders a macro by name. Macros do the same with `use`."""

        def use(name: str, *arguments: Any) -> str:
            macro = self._macros.get(name)
            if macro is None:
                raise mistake(self._paths, ["phrases"], f"there is no phrase named {name!r}")
            try:
                return " ".join(getattr(module, name)(*arguments).split())
            except (TemplateError, ArithmeticError, TypeError, RecursionError) as error:
                raise mistake(self._paths, macro.keys, f"{macro.keys[-1]}: {error}") from error

        module = self._template.make_module({**variables, "use": use, "can_say": self.__contains__})
        return use


def _definition(macro: Macro) -> str:
    """On one line, so that an error's line number names the macro."""
    signature = macro.signature if "(" in macro.signature else f"{macro.signature}()"
    return f"{{% macro {signature} %}}{' '.join(macro.body.split())}{{% endmacro %}}"
