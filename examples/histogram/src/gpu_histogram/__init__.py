"""Counts byte values on an NVIDIA card."""

import ctypes
from pathlib import Path

_Totals = ctypes.c_ulonglong * 256

_library = ctypes.CDLL(str(Path(__file__).with_name("libhistogram.so")))
_library.add_histogram.argtypes = [ctypes.c_char_p, ctypes.c_size_t, _Totals]
_library.add_histogram.restype = ctypes.c_char_p


class CudaError(RuntimeError):
    """The CUDA runtime reported an error, such as that there is no card."""


def histogram(data: bytes) -> list[int]:
    """Returns how often each of the 256 byte values occurs, counted on the first visible card."""
    if not isinstance(data, bytes):
        raise TypeError(f"histogram takes bytes, not {type(data).__name__}")
    totals = _Totals()
    if error := _library.add_histogram(data, len(data), totals):
        raise CudaError(f"CUDA: {error.decode()}")
    return list(totals)
