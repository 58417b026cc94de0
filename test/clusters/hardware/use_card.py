#!/usr/bin/python3 -B
"""use-card [SECONDS]: opens every card that its masks show, and prints their ids. It fails if they show none."""

import os
import sys
import time

from cards import KFD, allowed, machine_of

MACHINE = machine_of(sys.argv[0])
PID = os.getpid()


def shown(cards, mask):
    """As in the vendors' runtimes, an entry that names no card ends the list."""
    if mask not in os.environ:
        return cards
    by_entry = {entry: card for index, card in enumerate(cards) for entry in (str(index), card.id)}
    picked = []
    for entry in os.environ[mask].split(","):
        if entry not in by_entry:
            break
        picked.append(by_entry[entry])
    return picked


def open_nvidia(cards):
    """Waits to be listed, since a busy machine can hold up the watch's nvidia-smi. There may be no watch."""
    files = [MACHINE / f"opened/{card.id}.{PID}" for card in cards]
    for file in files:
        file.touch()
    deadline = time.monotonic() + 2
    while time.monotonic() < deadline and not all(file.stat().st_size for file in files):
        time.sleep(0.02)


def open_amd(cards):
    """KFD's entry leads through this process's own root link, which goes however it ends."""
    process = MACHINE / f"opened/{PID}"
    for number, card in enumerate(cards):
        (process / f"queues/{number}").mkdir(parents=True)
        (process / f"queues/{number}/gpuid").write_text(f"{card.serial}\n")
    (MACHINE / KFD / f"proc/{PID}").symlink_to(f"/proc/{PID}/root{process}")


def main(seconds="0.5"):
    if cards := shown(allowed(MACHINE, "nvidia"), "CUDA_VISIBLE_DEVICES"):
        open_nvidia(cards)
    elif cards := shown(shown(allowed(MACHINE, "amd"), "ROCR_VISIBLE_DEVICES"), "HIP_VISIBLE_DEVICES"):
        open_amd(cards)
    else:
        sys.exit("use-card: no card")
    print("use-card:", *(card.id for card in cards), flush=True)
    time.sleep(float(seconds))


main(*sys.argv[1:])
