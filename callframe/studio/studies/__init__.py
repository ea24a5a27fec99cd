"""Studies: task cards, the participants' pages and line, and the results."""
