"""Prints what gpu-ci needs to know of a Python environment. The arguments are the toolchains' folders of libraries."""

from __future__ import annotations

import importlib.util
import json
import sys
from pathlib import Path


def libraries_in(folder: Path) -> set[str]:
    return {library.name for library in folder.glob("lib*.so*")}


def main() -> None:
    ours = {name for folder in sys.argv[1:] for name in libraries_in(Path(folder))}
    of_wheels = [
        folder
        for packages in sys.path
        if packages.endswith("-packages")
        for pattern in ("nvidia/*/lib", "*/lib")
        for folder in sorted(Path(packages).glob(pattern))
    ]
    survey = {
        "hasPytest": importlib.util.find_spec("pytest") is not None,
        "hasXdist": importlib.util.find_spec("xdist") is not None,
        "shadowed": [str(folder) for folder in of_wheels if ours & libraries_in(folder)],
    }
    print(json.dumps(survey))


if __name__ == "__main__":
    main()
