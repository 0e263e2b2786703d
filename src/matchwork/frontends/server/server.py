"""Listening."""

import errno
import os
import socket
from ipaddress import ip_address

import ifaddr
import uvicorn

from matchwork.core.errors import MatchworkError
from matchwork.frontends.server.app import create_app


def listen(port: int, lan: bool) -> socket.socket:
    """Take the port first, so that a browser opened right after finds it ready."""
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        code = "web.port_taken" if error.errno == errno.EADDRINUSE else "web.port_refused"
        raise MatchworkError(code, port=port, cause=os.strerror(error.errno or 0)) from error
    # Connections inherit this; without it each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This machine's addresses, first the one that a home or school network most likely gave."""
    found = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips)
    addresses = (ip_address(address) for address in found if isinstance(address, str))
    usable = (str(one) for one in addresses if not one.is_loopback and not one.is_link_local)
    return sorted(
        usable, key=lambda one: (not one.startswith("192.168."), not one.startswith("10."))
    )


class _Server(uvicorn.Server):
    def __init__(self, lan: bool) -> None:
        self._app = create_app(lan)
        config = uvicorn.Config(
            self._app,
            log_level="error",
            proxy_headers=False,  # or a guest could claim to be this computer
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """End the searches first, so that their requests are answered rather than waited for."""
        self._app.state.workers.close()
        await super().shutdown(sockets)


def run(listener: socket.socket, lan: bool) -> None:
    _Server(lan).run([listener])
