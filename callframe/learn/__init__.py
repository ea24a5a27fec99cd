"""Work between calls: training, evaluation, labelling, and exchanging labels.

The four files here are the methods of learning from calls: active learning (`picking`), semi-supervised
learning, finding wrong labels (`suspects`), and clustering rejected sentences.
"""
