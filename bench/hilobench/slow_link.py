"""slow_link.py MILLISECONDS COMMAND...: runs a command where the device `slow` delays each packet.

Start it in a new network namespace. Packets to the device's own address are led out through it, and
this process writes them back late. So it needs no netem, which many kernels lack."""
import fcntl
import os
import select
import struct
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

TUNSETIFF = 0x400454CA  # these three are from linux/if_tun.h
IFF_TUN = 0x0001
IFF_NO_PI = 0x1000
MTU = 9000
ADDRESS = "192.0.2.1"  # reserved for documentation
ADMIT_OWN_ADDRESS = {"slow/accept_local": "1", "slow/rp_filter": "0", "all/rp_filter": "0"}
ROUTING = f"""link set lo up
link set slow mtu {MTU} txqueuelen 10000 up
address add {ADDRESS}/24 dev slow
route add {ADDRESS} dev slow table 100
rule add priority 10 iif lo to {ADDRESS} lookup 100
rule add priority 20 lookup local
rule delete priority 0
"""


def open_device() -> int:
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH", b"slow", IFF_TUN | IFF_NO_PI))
    subprocess.run(["ip", "-batch", "-"], input=ROUTING, text=True, check=True)
    for name, value in ADMIT_OWN_ADDRESS.items():
        Path("/proc/sys/net/ipv4/conf", name).write_text(value)
    return device


def relay(device: int, delay: float, command: list[str]) -> int:
    held: deque[tuple[float, bytes]] = deque()
    with subprocess.Popen(command) as process:
        ended = os.pidfd_open(process.pid)
        while True:
            wait = max(held[0][0] - time.monotonic(), 0) if held else None
            ready = select.select([device, ended], [], [], wait)[0]
            if ended in ready:
                return process.wait()
            if device in ready:
                held.append((time.monotonic() + delay, os.read(device, MTU)))
            while held and held[0][0] <= time.monotonic():
                os.write(device, held.popleft()[1])


if __name__ == "__main__":
    if os.readlink("/proc/self/ns/net") == os.readlink(f"/proc/{os.getppid()}/ns/net"):
        sys.exit("slow_link.py changes the routing; start it with 'unshare --net'")
    sys.exit(relay(open_device(), float(sys.argv[1]) / 1000, sys.argv[2:]))
