from benchmarks.clauses import figures, paper_measures
from corpora.switchboard import has_edit_labels, read_side

TRUTH = read_side(
    [
        "[ We, + we ] left / {C and } {F uh } it rained --",
        "-- all day long. / *[[a typo?]]",
        "Yes. /",
        "Good. /",
    ]
)
FOUND = read_side(["[ we we + ] left and {F uh } it rained /", "all day long /", "yes /", "good /"])


def test_comments_are_not_speech():
    side = read_side(["Fine. {pause} *[[two units? / or one]] Thanks. /"])
    assert ([token.text for token in side.tokens], side.sentence_ends) == (["fine", "thanks"], {1})
    assert not has_edit_labels(side)


def test_figures_worked_out_from_their_definitions():
    scored = figures([(TRUTH, FOUND)])
    assert scored["boundary_f1"] == 0.6667  # two of three, with the side's end not counted
    assert scored["boundary_f1_within_turns"] == 0
    assert scored["edit_f1"] == 0.6667  # one true word, two guessed, and the filled pause not counted
    assert scored["clause_f1"] == 0.5
    assert scored["long_clause_f1"] == 0


def test_the_papers_tags_need_the_whole_span():
    edits = paper_measures([(TRUTH, FOUND)])["edits"]
    assert edits["edit 1"] == (50, 100)
    assert (edits["total error"], edits["baseline error"]) == (16.67, 16.67)
