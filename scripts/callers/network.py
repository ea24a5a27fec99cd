"""A network with only loopback in it, since the SIP library's RTP ports bind every interface."""

import ctypes
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

_NEW_NETWORK = 0x40000000  # CLONE_NEWNET


@contextmanager
def private_network():
    """Moves this thread into one, with the sockets, threads and programs that it makes meanwhile.

    Nothing can be downloaded there. Raises OSError without Linux, the right to do it, or `ip`.
    """
    if sys.platform != "linux":
        raise OSError("network namespaces need Linux")
    libc = ctypes.CDLL(None, use_errno=True)
    with Path("/proc/thread-self/ns/net").open("rb") as home:
        _check(libc.unshare(_NEW_NETWORK))
        try:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
            yield
        finally:
            _check(libc.setns(home.fileno(), _NEW_NETWORK))


def _check(result):
    if result:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
