"""Refusing a process every address but the test's own server."""

import socket
import sys

from demesne_bot.heavy import worker


def confine(allowed):
    def audit(event, arguments):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            address = allowed if arguments[0].family == socket.AF_UNIX else arguments[1]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            address = (arguments[0], allowed[1])
        else:
            return
        if address not in (allowed, None):
            print(f"CONFINED: refused {address}", file=sys.stderr)
            raise PermissionError(f"{address} is not the test's server")

    sys.addaudithook(audit)


def prepare_worker(allowed, *arguments):
    """A worker is a new interpreter, which inherits no audit hook."""
    confine(allowed)
    worker._prepare(*arguments)
