@Library('gpu-ci') _

gpuPipeline(
    cuda: '13',
    build: { sh 'python3 -m venv .venv && .venv/bin/python -m pip install --verbose ".[test]"' },
    // With buildOn the tests run in another folder, and the venv's own pytest script names the first.
    test: { sh '.venv/bin/python -m pytest --junitxml=pytest.xml' },
    junit: 'pytest.xml',
)
