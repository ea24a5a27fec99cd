"""Plumbing that every package uses: the cache, files, progress and threads."""
