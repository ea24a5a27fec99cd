"""Turns that a wizard has had a hand in. They keep what the caller said, and what the system made of it."""

from dataclasses import replace

from callframe.agent import Agent, Step
from callframe.call.turn_sides import with_reply_of, with_words_of
from callframe.call.wizard.session import WizardCommand
from callframe.call.wizard.typed_cards import without_card
from callframe.dialog.context.state import ASKS_DEPARTMENT, Context
from callframe.nbest import Hypothesis
from callframe.turn import Turn


class ParaphraseNotUnderstood(Exception):
    """The line did not follow a paraphrase. The argument is what it would have said."""


def screened(agent: Agent, command: WizardCommand) -> WizardCommand:
    """Words for the caller lose any card number, and those that only ask for a moment answer nothing."""
    if command.kind not in ("reply", "aside"):
        return command
    text = without_card(command.text, agent.lexicon)
    return replace(command, text=text, kind="aside" if _asks_to_wait(agent, text) else command.kind)


def obeyed(agent: Agent, command: WizardCommand, held: Step | None, committed: Context) -> Step:
    """`held` is the system's suggestion. With none, the wizard speaks out of turn."""
    context, heard = held or (committed, Turn("", "", slow=committed.slow))
    system = {"system_act": heard.act, "system_reply": heard.reply} if held else {}
    note = system | {"name": command.wizard, "mode": command.kind}
    if command.kind == "suggestion":
        return context, replace(heard, wizard=note)
    if command.kind == "paraphrase":
        context, turn = _paraphrased(agent, command.text, committed)
        text = turn.transcript if turn.masked else without_card(command.text, agent.lexicon)
        return context, replace(with_words_of(turn, heard), wizard=note | {"paraphrase": text})
    if command.kind == "aside":
        context = committed
    else:
        context = (context if heard.act == "answer" else committed).after_other_words(command.text)
    own = Turn(
        "wizard", command.text, state=context.to_json(), keys_wanted=agent.manager.keys_wanted(context)
    )
    return context, replace(with_reply_of(heard, own), wizard=note | {"mode": "reply"})


def ghosted(agent: Agent, heard: Step, committed: Context) -> Step:
    """Hands the call over, whatever was asked. With nobody to take it, the system's answer stands."""
    context, turn = agent.press(committed, "0")
    if context.asked == ASKS_DEPARTMENT:  # any will do
        context, turn = agent.press(context, "0")
    if not turn.transfers:
        return heard
    note = {"name": "ghost", "mode": "ghost", "system_act": heard[1].act, "system_reply": heard[1].reply}
    understood = replace(turn, intents=heard[1].intents, slots=heard[1].slots, readings=heard[1].readings)
    return context, replace(with_words_of(understood, heard[1]), wizard=note)


def _paraphrased(agent: Agent, text: str, committed: Context) -> Step:
    """The caller is never asked about the wizard's words, nor given up on for them."""
    context, turn = agent.respond(committed, [Hypothesis(text)])
    quotes = any(frame.leftovers for frame in context.pending if frame not in committed.pending)
    if turn.act == "reject" or ("give_up" in turn.events and not turn.transfers) or quotes:
        raise ParaphraseNotUnderstood(turn.shown)
    return context, turn


def _asks_to_wait(agent: Agent, text: str) -> bool:
    """In the domain's stock phrase, or as a caller would ask it."""
    if text == agent.wording.say("wizard_wait", None):
        return True
    return "?" not in text and agent.respond(Context(), [Hypothesis(text)])[0].silences < 0
