"""`demesne demo --browser`: a campaign under way, for a visitor to play."""

import asyncio
import os
import signal
import socket
import webbrowser
from threading import Thread

from demesne_bot.demo.seat import Seat
from demesne_bot.demo.simulation import simulation
from demesne_bot.demo.site import Guide, serving
from demesne_bot.demo.under_way import play_the_opening
from demesne_rules.engine.refusal import Refusal

_GUIDE: Guide = {
    "What to try": (
        "As the Duke, rule from the panel, which /home opens again. Or type /forage or /map.",
        "Your neighbour Eskdale is ruled by a warlord, whose army is the larger. Expect demands.",
        "As the DM, click ✅ under the request on the desk. Then type /clock advance.",
        "As the Newcomer, type /domain found and a name. Once the DM approves, you have a court.",
        "/inbox lists what waits for you, and /help every command.",
    ),
    "Good to know": (
        "Enter picks a command from the list, and Enter again sends it. A whole line works too.",
        "Real time stands still: turns run only on /clock advance, and no reminder is sent.",
        "One tab plays at a time. Nothing is kept when the demo stops.",
    ),
}


def serve_a_campaign(seed: int, port: int, *, open_browser: bool) -> None:
    """Until SIGTERM or Ctrl-C. Port 0 is any that is free."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise Refusal(
            f"Cannot use port {port}: {cause}. Leave --port out for a free one."
        ) from None
    with listener:
        asyncio.run(_serve(listener, seed, open_browser))


async def _serve(listener: socket.socket, seed: int, open_browser: bool) -> None:
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()

    def stop(*_: object) -> None:
        # A second Ctrl-C can come after the loop has closed.
        if not stopped.is_set():
            loop.call_soon_threadsafe(stopped.set)

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    print("Playing the first turns of The Amber Coast on a simulated server…", flush=True)
    async with simulation(seed) as server:
        seat = Seat(server, await play_the_opening(server))
        if stopped.is_set():
            return
        async with serving(listener, seat, _GUIDE) as address:
            _welcome(address)
            if open_browser:
                # With some browsers the call does not return until their window closes.
                Thread(target=webbrowser.open, args=[address], daemon=True).start()
            await stopped.wait()


def _welcome(address: str) -> None:
    print(f"\nPlay at {address}")
    for heading, lines in _GUIDE.items():
        print(f"\n{heading}", *lines, sep="\n  - ")
    print("\nOnly this computer can reach it. Ctrl-C stops it.", flush=True)
