"""`callframe check`: what is wrong in a domain, by file and line."""

from dataclasses import replace
from typing import Annotated

import typer

from callframe.cli.options import DOMAIN, option, with_settings
from callframe.settings import Settings


@with_settings(*DOMAIN, "model", "models_url")
def check(
    settings: Settings,
    folder: Annotated[str | None, typer.Argument(metavar="[DIR]", help="The same as --domain.")] = None,
    untested: Annotated[bool, option("untested", "List what no dialog test reaches.")] = False,
) -> None:
    """Find a domain's mistakes, and replay its dialog tests."""
    from callframe.check.domain import check_domain

    report = check_domain(replace(settings, domain=folder or settings.domain))
    findings = {"error": report.errors, "warning": report.warnings, "untested": report.untested * untested}
    for label, lines in findings.items():
        for line in lines:
            print(f"{label}: {line}")
    print(f"Errors: {len(report.errors)}. Warnings: {len(report.warnings)}. Calls replayed: {report.calls}.")
    if report.derived:
        print(f"The derived files, to read but not to edit: {report.derived}")
    if report.untested and not untested:
        print(
            f"Rules and phrases that no dialog test reaches: {len(report.untested)}. --untested lists them."
        )
    if report.errors:
        raise typer.Exit(1)
