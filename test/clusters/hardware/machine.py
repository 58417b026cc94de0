#!/usr/bin/python3 -B
"""machine.py NODE FOLDER: makes a bin and a sysroot that show the caller's cards.

Each job and pod has its own, since plain files cannot refuse one reader as KFD's do, and pods number processes apart.
"""

import sys
from pathlib import Path

from cards import KFD, allowed

HARDWARE = Path(__file__).parent


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"{text}\n")


def write_topology(machine, cards):
    nodes = machine / KFD / "topology/nodes"
    write(nodes / "0/properties", "cpu_cores_count 16\nsimd_count 0")
    write(machine / "root/dev/kfd", "")
    (machine / KFD / "proc").mkdir()
    for number, card in enumerate(cards, 1):
        render_node = card.device.name
        properties = {
            "simd_count": 416,
            "vendor_id": 0x1002,
            "gfx_target_version": card.model.target,
            "location_id": card.bus << 8,
            "drm_render_minor": render_node.removeprefix("renderD"),
            "unique_id": card.serial,
        }
        write(nodes / f"{number}/properties", "\n".join(f"{name} {value}" for name, value in properties.items()))
        write(nodes / f"{number}/gpu_id", card.serial)
        write(nodes / f"{number}/mem_banks/0/properties", f"size_in_bytes {card.model.mebibytes << 20}")
        write(machine / f"root/sys/class/drm/{render_node}/device/product_name", card.model.name)
        write(machine / f"root/dev/dri/{render_node}", "")


def main(node, machine):
    write(machine / "root/etc/machine-id", node)
    for folder in "bin", "opened":
        (machine / folder).mkdir()
    (machine / "devices").symlink_to(HARDWARE / "nodes" / node)
    (machine / "bin/use-card").symlink_to(HARDWARE / "use_card.py")
    if allowed(machine, "nvidia"):
        (machine / "bin/nvidia-smi").symlink_to(HARDWARE / "nvidia_smi.py")
    if cards := allowed(machine, "amd"):
        write_topology(machine, cards)


main(sys.argv[1], Path(sys.argv[2]))
