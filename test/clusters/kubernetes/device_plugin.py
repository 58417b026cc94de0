#!/usr/bin/python3 -B
"""device_plugin.py RESOURCE DEVICE...: lets the kubelet hand out device files.

Every field that it uses of the kubelet's API is a string or a message, so it needs no generated code.
"""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc

SOCKETS = "unix:///var/lib/kubelet/device-plugins/"
RESOURCE = sys.argv[1]
DEVICES = {Path(device).name: device for device in sys.argv[2:]}


def field(number, *parts):
    body = b"".join(part.encode() if isinstance(part, str) else part for part in parts)
    length = [len(body)] if len(body) < 128 else [len(body) % 128 + 128, len(body) // 128]
    return bytes([number << 3 | 2, *length]) + body


def values(message):
    """Of a message with one repeated field, each shorter than 128 bytes."""
    while message:
        end = 2 + message[1]
        yield message[2:end]
        message = message[end:]


def list_and_watch(request, context):
    yield b"".join(field(1, field(1, name), field(2, "Healthy")) for name in DEVICES)
    threading.Event().wait()


def device_spec(name):
    return field(3, field(1, f"/dev/{name}"), field(2, DEVICES[name]), field(3, "rw"))


def allocate(request, context):
    return b"".join(field(1, *(device_spec(name.decode()) for name in values(each))) for each in values(request))


def main():
    methods = {
        "GetDevicePluginOptions": grpc.unary_unary_rpc_method_handler(lambda request, context: b""),
        "ListAndWatch": grpc.unary_stream_rpc_method_handler(list_and_watch),
        "Allocate": grpc.unary_unary_rpc_method_handler(allocate),
    }
    endpoint = RESOURCE.replace("/", "-") + ".sock"
    server = grpc.server(ThreadPoolExecutor(4), [grpc.method_handlers_generic_handler("v1beta1.DevicePlugin", methods)])
    server.add_insecure_port(SOCKETS + endpoint)
    server.start()
    kubelet = grpc.insecure_channel(SOCKETS + "kubelet.sock", [("grpc.default_authority", "localhost")])
    register = kubelet.unary_unary("/v1beta1.Registration/Register")
    register(field(1, "v1beta1") + field(2, endpoint) + field(3, RESOURCE), wait_for_ready=True)
    server.wait_for_termination()


main()
