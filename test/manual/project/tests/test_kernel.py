import kernels


def test_kernel():
    assert kernels.launch() == 0
