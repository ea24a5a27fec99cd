"""Reviews a store's labels and unlabelled turns: orders the queue, flags suspects and clusters rejections."""

from collections.abc import Sequence
from contextlib import closing

from callframe.agent import Agent
from callframe.db.store.core import Store, utc_now
from callframe.db.store.labels.consensus import LabelState
from callframe.db.store.labels.reviews import LabelReviews
from callframe.db.store.labels.utterances import Utterance, Utterances, row, summary
from callframe.learn.data.alignment import join_clitics
from callframe.learn.labelling.guide import grammar_guide
from callframe.settings import Settings

NEWEST = 20_000  # labels, unlabelled turns and rejected turns that a review reads, each
QUEUE_LENGTH = 200
MAX_CLUSTERS, MAX_MEMBERS = 20, 100


def review(settings: Settings) -> None:
    """Each result is stored as soon as it is known."""
    from callframe.learn.clusters import cluster_rejected
    from callframe.learn.data.samples import IntentNames
    from callframe.learn.picking import pick
    from callframe.learn.suspects import suspects
    from callframe.slu.intents.training import Sample, tokens_of

    with closing(Agent(settings)) as agent, closing(Store(settings.store)) as store:
        lexicon, utterances = agent.lexicon, Utterances(store, settings.domain, settings.language)
        reviews, names = LabelReviews(utterances), IntentNames(lexicon)
        reviews.note(guide=grammar_guide(agent.parser))
        utterances.add_paraphrased_turns()

        started_at = utc_now()
        holding = row.state.in_([LabelState.LABELLED, LabelState.VERIFIED])
        found = utterances.find(holding, order=[row.changed_at.desc()], limit=NEWEST)
        labelled = [(utterance, label) for utterance in found if (label := utterance.consensus.label)]
        samples = [
            Sample(tokens_of(lexicon, join_clitics(label.text)), names.intents(label.intents))
            for _, label in labelled
        ]
        turns = utterances.unlabelled_turns(summary.call_id, summary.number, summary.words).limit(NEWEST)
        pool = utterances.store.rows(turns)
        picks = pick(lexicon, samples, [turn.words for turn in pool], QUEUE_LENGTH)
        reviews.keep_queue([pool[index][:2] for index in picks])
        reviews.note(started_at=started_at)

        flagged = [(labelled[item.index][0], item) for item in suspects(lexicon, samples) if item.flagged]
        reviews.keep_suspects(
            {
                (utterance.id, utterance.version): (item.divergence, item.suggested)
                for utterance, item in flagged
                if not _had_second_look(utterance)
            }
        )

        rejected = utterances.store.rows(turns.where(summary.rejected))
        clusters = cluster_rejected(lexicon, [turn.words for turn in rejected])[:MAX_CLUSTERS]
        reviews.keep_clusters(
            [
                (
                    ", ".join(cluster.keywords),
                    [rejected[index][:2] for index in cluster.members[:MAX_MEMBERS]],
                )
                for cluster in clusters
            ]
        )


def _had_second_look(utterance: Utterance) -> bool:
    """Someone has seen these intents and given them again, so the classifier is the one in the wrong."""
    last_two: Sequence[set[str]] = [set(label.intents) for label in utterance.labels[-2:]]
    return utterance.consensus.state is LabelState.VERIFIED or last_two[1:] == last_two[:1]
