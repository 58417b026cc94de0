import subprocess


def launch() -> int:
    return subprocess.call("open-card")
