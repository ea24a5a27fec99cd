"""The kinds of line. Each holds only its wire format. docs/design/turn-taking.md says how to add one."""
