"""The context of a call, the rules that move it, and the wording of replies."""
