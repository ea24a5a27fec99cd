"""The keys of line.yaml that put the owner's own words into calls."""

from contextlib import closing

import pytest
from pydantic import ValidationError

from callframe.agent import Agent
from callframe.domain.line_file import LineFile
from callframe.settings import Settings

LINE = """
greeting: "Hello from {{ 7 * 7 }} High Street."
tables:
  cakes: {from: cakes.csv, columns: {Cst: {kind: money, unit: pound, name: Deposit}}}
faq: faq.csv
answers:
  is there parking: Only for bicycles.
  Do you deliver?: Yes, on Fridays.
"""


def test_the_greeting_the_answers_and_a_columns_name_reach_callers(tmp_path, ask):
    (tmp_path / "line.yaml").write_text(LINE)
    (tmp_path / "cakes.csv").write_text("Cake,Cst\nLemon drizzle,12\nCarrot cake,15\n")
    (tmp_path / "faq.csv").write_text(
        "question,answer\nIs there parking?,Yes.\nAre dogs welcome?,They are.\n"
    )
    with closing(Agent(Settings(domain=str(tmp_path)))) as agent:
        assert agent.greet()[1].reply == "Hello from {{ 7 * 7 }} High Street."
        assert ask("Is there parking?", agent=agent).reply == "Only for bicycles."
        assert ask("do you deliver", agent=agent).reply == "Yes, on Fridays."
        assert ask("are dogs welcome", agent=agent).reply == "They are."
        turn = ask("what is the deposit for the carrot cake", agent=agent)
        assert turn.act == "answer" and "15 pounds" in turn.reply and "cst" not in turn.reply.lower()


@pytest.mark.parametrize(
    "site",
    ["*", "https://*.example.org", "https:", "example.org", "https://a.example https://b.example",
     "https://a.example; script-src *", "https://a.example/page", "https://a.example\n"],
)  # fmt: skip
def test_only_whole_origins_may_embed(site):
    assert LineFile(embed="https://WWW.example.org:8443/").embed == ["https://www.example.org:8443"]
    with pytest.raises(ValidationError, match="a site's address with no page"):
        LineFile(embed=[site])
