import os
import subprocess
import sys

import pytest

from gpu_histogram import histogram


def test_text_is_refused():
    with pytest.raises(TypeError, match="takes bytes, not str"):
        histogram("text")


def test_a_missing_card_is_an_error():
    # The runtime reads this variable once in a process.
    child = subprocess.run(
        [sys.executable, "-c", "import gpu_histogram; gpu_histogram.histogram(b'a')"],
        env=os.environ | {"CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
    )
    assert "gpu_histogram.CudaError" in child.stderr
