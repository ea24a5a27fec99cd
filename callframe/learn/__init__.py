"""Work between calls: training and scoring.

Labelled files are read by `labelled` and `calls`, and moved in and out of the store by `exchange`.
`trained` makes a trained folder of them, with `tagging` for slots and `paraphrasing` for single wordings.
`evaluation` scores a line on a file, by the counts in `scoring`.
`review` orders the studio's labelling, by `picking`, `suspects` and `clusters`; `drafts` and `guide` aid it.
`retraining` makes a version from a store's `material`. `judging` says whether one turn is read as labelled,
`measuring` sums that up as the `measures`, and `comparison` says whether the version is worse.
"""
