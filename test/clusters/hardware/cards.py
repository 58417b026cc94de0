"""The simulated cards, as one job or pod sees them."""

import os
from collections import namedtuple
from pathlib import Path

Model = namedtuple("Model", "vendor name target mebibytes")
MODELS = {
    "h100": Model("nvidia", "NVIDIA H100 80GB HBM3", "9.0", 81559),
    "t4": Model("nvidia", "Tesla T4", "7.5", 15360),
    "mi210": Model("amd", "AMD Instinct MI210", "90010", 65520),
}
KFD = "root/sys/class/kfd/kfd"


class Card:
    def __init__(self, device):
        self.device = device
        self.model = MODELS[device.parent.name]
        self.serial = 0x1AB00000 + os.minor(device.stat().st_rdev)
        self.bus = 0x10 + self.serial % 0x100
        nvidia = self.model.vendor == "nvidia"
        self.id = f"GPU-{self.serial:08x}-0000-0000-0000-000000000000" if nvidia else f"GPU-{self.serial:016x}"


def allowed(machine, vendor):
    """Those that this process's device cgroup lets it open, which access(2) tells without a driver."""
    cards = (Card(device) for device in sorted((machine / "devices").glob("*/*")) if os.access(device, os.W_OK))
    return [card for card in cards if card.model.vendor == vendor]


def machine_of(program):
    """The folder that machine.py made, from the path of a link in its bin."""
    return Path(program).absolute().parent.parent
