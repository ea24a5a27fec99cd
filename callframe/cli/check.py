"""`callframe check`: what is wrong in a domain, by file and line."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from callframe.cli.options import DOMAIN, SPEECH, option, with_settings
from callframe.settings import Settings
from callframe.util.progress import note

if TYPE_CHECKING:
    from callframe.check.hearing import HearingReport

NAMES_TRIED = 60


@with_settings(*DOMAIN, *SPEECH)
def check(
    settings: Settings,
    folder: Annotated[str | None, typer.Argument(metavar="[DIR]", help="The same as --domain.")] = None,
    untested: Annotated[bool, option("untested", "List what no dialog test reaches.")] = False,
    hearing: Annotated[bool, option("hearing", "Speak the examples and names to the recogniser.")] = False,
    names: Annotated[
        int | None, option("names", f"--hearing, with this many names in place of {NAMES_TRIED}.", min=0)
    ] = None,
) -> None:
    """Find a domain's mistakes, and replay its dialog tests."""
    from callframe.check.domain import check_domain

    settings = replace(settings, domain=folder or settings.domain)
    report = check_domain(settings)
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
    is_asked = hearing or names is not None
    if report.errors:
        if is_asked:
            print("Hearing is checked once there are no errors.")
        raise typer.Exit(1)
    if is_asked:
        from callframe.check.hearing import check_hearing

        print(*hearing_lines(check_hearing(settings, NAMES_TRIED if names is None else names)), sep="\n")
    else:
        note("--hearing tells how well the speech model hears this domain. It takes about a minute.")


def hearing_lines(report: "HearingReport") -> list[str]:
    lines = [f"misheard: {line}" for line in report.misheard]
    lines.append(f"Hearing by {report.engines}, of synthetic telephone speech. Real callers may do worse.")
    for condition, tally in (("in quiet", report.quiet), ("in noise", report.noisy)) * bool(report.examples):
        lines.append(
            f"Examples understood {condition}: {tally.right} of {report.examples} "
            f"({tally.right / report.examples:.0%}). Wrong and unconfirmed: {tally.wrong_unconfirmed}."
        )
    if not report.examples:
        lines.append("The domain has no example sentences to say. examples.jsgf gives them.")
    lines.append(f"Names heard: {report.names_tried - len(report.misheard)} of {report.names_tried}.")
    if report.names_tried < report.names:
        lines[-1] += f" --names {report.names} tries them all."
    return lines
