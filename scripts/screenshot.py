"""Make docs/screenshot.png: a court at phone width, with a statement and a decision.

    uv run python scripts/screenshot.py

The real bot plays a month on the simulated server, and the browser demo's page draws it.
Needs `chromium` on PATH, or the browser's path in CHROMIUM.
"""

import asyncio
import os
import shutil
import socket
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from demesne_bot.demo.seat import Seat
from demesne_bot.demo.simulation import simulation
from demesne_bot.demo.site import serving

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"
WIDTH = 420
# These dice bring Ashford a lair in its first month.
SEED = 1


async def play_and_photograph(chromium: str) -> bytes:
    async with simulation(SEED) as server:
        dm, ruler = server.dm, server.join("Baron")
        await dm.slash(server.hall, "campaign setup", scenario="The Marches")
        await ruler.slash(server.hall, "domain found", name="Ashford")
        await dm.react(server.waiting(server.desk)[0], "✅")
        await dm.slash(server.desk, "clock pace", turn="month", days="Sun", time="6pm")
        await dm.slash(server.desk, "clock advance")
        await dm.react(server.waiting(server.desk)[0], "✅")
        with socket.create_server(("127.0.0.1", 0)) as listener:
            async with serving(listener, Seat(server, [ruler]), {}) as address:
                return await photograph(chromium, address)


async def photograph(chromium: str, address: str) -> bytes:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(
            viewport={"width": WIDTH, "height": 3000}, device_scale_factor=2, bypass_csp=True
        )
        await page.goto(address)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        # Only the channel's heading and its last two messages.
        await page.add_style_tag(
            content="#visit, #channel-message-list > :nth-last-child(n + 3) { display: none }"
        )
        end = await page.locator("#channel-message-list").evaluate(
            "list => list.getBoundingClientRect().bottom"
        )
        return await page.screenshot(clip={"x": 0, "y": 0, "width": WIDTH, "height": end + 12})


if __name__ == "__main__":
    found = shutil.which(os.environ.get("CHROMIUM") or "chromium")
    if found is None:
        sys.exit("Put chromium on PATH, or the browser's path in CHROMIUM.")
    shot = Image.open(BytesIO(asyncio.run(play_and_photograph(found))))
    # A palette halves the file, and the page has few colours.
    shot.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1000} kB")
