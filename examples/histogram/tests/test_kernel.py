import random

import pytest

from gpu_histogram import histogram


@pytest.mark.parametrize("size", [0, 1, 257, 1_000_003])
def test_agrees_with_the_cpu(size):
    data = random.Random(size).randbytes(size)
    assert histogram(data) == [data.count(value) for value in range(256)]


def test_loses_no_count_when_every_thread_wants_one_bin():
    assert histogram(b"\xff" * 1_000_000) == [0] * 255 + [1_000_000]
