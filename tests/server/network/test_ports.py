import socket

import pytest

from callframe.errors import CallframeError
from callframe.server.network.listening import take_port


def test_a_taken_port_refuses_callers_until_it_listens_and_is_free_again_at_once():
    with take_port("127.0.0.1", 0, "--port") as listener:
        address = listener.getsockname()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(address)
        with pytest.raises(CallframeError, match="is in use"):
            take_port(*address, "--audiosocket")
        listener.listen()
        with socket.create_connection(address):
            listener.accept()[0].close()  # the side that closes first is left waiting by the system
    with take_port(*address, "--port") as again:
        with pytest.raises(CallframeError, match="is in use"):
            take_port(*address, "--audiosocket")
        again.listen()
