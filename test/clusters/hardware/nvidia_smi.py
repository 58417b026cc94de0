#!/usr/bin/python3 -B
"""Stands in for nvidia-smi, as far as gpu-ci uses it."""

import argparse
import signal
import sys
import time
from pathlib import Path

from cards import allowed, machine_of

MACHINE = machine_of(sys.argv[0])
CONTEXT_MIB = 500


def pids_on(card):
    pids = (file.suffix[1:] for file in (MACHINE / "opened").glob(f"{card.id}.*"))
    return [pid for pid in pids if Path("/proc", pid, "root").exists()]


def fields(card):
    return {
        "uuid": card.id,
        "name": card.model.name,
        "pci.bus_id": f"00000000:{card.bus:02X}:00.0",
        "compute_cap": card.model.target,
        "driver_version": "580.65.06",
        "memory.total": card.model.mebibytes,
        "memory.used": CONTEXT_MIB * len(pids_on(card)),
        "utilization.gpu": 100 if pids_on(card) else 0,
    }


def print_row(names, values):
    print(", ".join(str(values.get(name, "[N/A]")) for name in names.split(",")))


def print_processes(card):
    pids = pids_on(card)
    rows = "".join(f"\n        Process ID    : {pid}" for pid in pids) or "    : None"
    print(f"GPU {fields(card)['pci.bus_id']}\n    FB Memory Usage\n        Used    : {CONTEXT_MIB * len(pids)} MiB")
    print(f"    Processes{rows}\n", flush=True)
    for pid in pids:
        (MACHINE / f"opened/{card.id}.{pid}").write_text("listed")


def report(options, index, card):
    if options.query_gpu:
        print_row(options.query_gpu, fields(card))
    elif options.query_compute_apps:
        for pid in pids_on(card):
            process = {"gpu_uuid": card.id, "pid": pid, "process_name": "use-card", "used_memory": CONTEXT_MIB}
            print_row(options.query_compute_apps, process)
    elif options.q:
        print_processes(card)
    else:
        print(f"GPU {index}: {card.model.name} (UUID: {card.id})")


def main():
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    parser = argparse.ArgumentParser()
    for flag in "-L", "-q":
        parser.add_argument(flag, action="store_true")
    for option in "-i", "-d", "--format", "--query-gpu", "--query-compute-apps":
        parser.add_argument(option)
    parser.add_argument("-lms", "--loop-ms", type=int)
    options = parser.parse_args()

    cards = [card for card in allowed(MACHINE, "nvidia") if not options.i or card.id in options.i.split(",")]
    if not cards:
        print("No devices were found")
        sys.exit(6)
    while True:
        for index, card in enumerate(cards):
            report(options, index, card)
        if not options.loop_ms:
            return
        sys.stdout.flush()
        time.sleep(options.loop_ms / 1000)


main()
