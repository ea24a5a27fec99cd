"""Turns that a wizard has had a hand in. They keep what the caller said, and what the system made of it."""

from dataclasses import replace

from callframe.agent import Agent, Step
from callframe.dialog.context import Context
from callframe.nbest import Hypothesis
from callframe.server.wizard.booth import Order
from callframe.slu.masking import masked
from callframe.turn import Turn

_OF_THE_CALLER = ("transcript", "hypotheses", "confidence", "reliability", "timings")


def obeyed(agent: Agent, order: Order, held: Step | None, certain: Context) -> Step:
    """`held` is the system's suggestion. With none, the wizard speaks out of turn."""
    context, heard = held or (certain, Turn("", "", state=certain.to_json()))
    system = {"system_act": heard.act, "system_reply": heard.reply} if held else {}
    text = masked(order.text, agent.lexicon) or order.text
    note = system | (heard.wizard or {}) | {"name": order.wizard, "mode": order.kind}
    if order.kind == "suggestion":
        return context, replace(heard, wizard=note | {"mode": (heard.wizard or note)["mode"]})
    if order.kind == "paraphrase":
        context, turn = agent.respond(certain, [Hypothesis(order.text)])
        return context, _answering(heard, turn, note | {"paraphrase": text})
    note.pop("paraphrase", None)
    context = (context if heard.act == "answer" else certain).after_other_words(text)
    plain = replace(heard, needs_store=False, ends_call=False, transfers=False, keys_wanted=1)
    return context, replace(plain, act="wizard", reply=text, state=context.to_json(), wizard=note)


def ghosted(agent: Agent, heard: Step, certain: Context) -> Step:
    """Hands the call over, whatever was asked. With nobody to take it, the system's answer stands."""
    context, turn = agent.press(certain, "0")
    if not turn.transfers:
        return heard
    note = {"name": "ghost", "mode": "ghost", "system_act": heard[1].act, "system_reply": heard[1].reply}
    understood = replace(turn, intents=heard[1].intents, slots=heard[1].slots, readings=heard[1].readings)
    return context, _answering(heard[1], understood, note)


def _answering(heard: Turn, turn: Turn, note: dict[str, str]) -> Turn:
    return replace(turn, wizard=note, **{name: getattr(heard, name) for name in _OF_THE_CALLER})
