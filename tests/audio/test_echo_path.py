import numpy as np

from callframe.audio.echo_path import PARTITIONS, EchoPath
from callframe.audio.samples import level_of, to_samples

SIZE = 256


def test_the_echo_is_taken_out_and_a_caller_is_left_whole():
    random = np.random.default_rng(0)
    played = to_samples(random.normal(0, 3000, 80 * SIZE))
    echo = np.convolve(played, random.normal(0, 0.03, 600) * np.exp(-np.arange(600) / 150))[: len(played)]
    caller = np.zeros(len(played))
    caller[60 * SIZE : 70 * SIZE] = random.normal(0, 3000, 10 * SIZE)
    path, source = EchoPath(SIZE), np.pad(played, (PARTITIONS * SIZE, 0))
    path.doubt(0.1)
    rest = np.concatenate(
        [
            path.subtract(frame, source[number * SIZE :][: (PARTITIONS + 1) * SIZE])
            for number, frame in enumerate(to_samples(echo + caller).reshape(-1, SIZE))
        ]
    )
    errors = to_samples(rest - caller)[50 * SIZE :].reshape(-1, 10 * SIZE)  # before, during and after
    assert max(map(level_of, errors)) < level_of(to_samples(echo)) / 8
