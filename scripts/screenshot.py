"""Make the README's three pictures: the panel, a battle and the map, at phone width.

    uv run python scripts/screenshot.py

The real bot plays a short war on the simulated server, and the browser demo's page draws it.
Needs `chromium` on PATH, or the browser's path in CHROMIUM.
"""

import asyncio
import os
import shutil
import socket
import sys
from io import BytesIO
from pathlib import Path

import discord
from PIL import Image
from playwright.async_api import Browser, async_playwright

from demesne_bot.demo.seat import Seat
from demesne_bot.demo.server import Server, labels
from demesne_bot.demo.simulation import simulation
from demesne_bot.demo.site import serving

DOCS = Path(__file__).parent.parent / "docs"
WIDTH = 390
# With these dice the armies meet in the field, and Eskdale wins.
SEED = 1
# The avatar's margin would cost a sixth of a picture that is shown small.
ONE_MESSAGE = """
#visit, #channel-composer, .message-header, .message-interaction-header, .message-ephemeral-note {
  display: none !important
}
.channel-message { padding: 8px !important }
.channel-message > * { width: 100% !important; margin-inline: 0 !important }
"""


async def play_and_photograph(browser: Browser) -> None:
    async with simulation(SEED) as server:
        dm, maud, osric = server.dm, server.join("Maud"), server.join("Osric")
        await dm.slash(server.hall, "campaign setup", scenario="The Amber Coast")
        for ruler, domain in ((osric, "Brannock"), (maud, "Eskdale")):
            await ruler.slash(server.hall, "domain found", name=domain, ruler=ruler.name)
            await dm.react(server.waiting(server.desk)[0], "✅")
        court, enemy = server.court("Eskdale"), server.court("Brannock")
        await dm.slash(server.desk, "clock pace", turn="month", days="Sun", time="6pm")
        await osric.slash(enemy, "force hire", count="120", arm="heavy foot", into="Household")
        await maud.slash(court, "force hire", count="100", arm="archers", into="Household")
        await maud.slash(court, "force stance", stance="engage")
        await play_a_turn(server)
        warning = await osric.slash(enemy, "force attack", target="Bramgate")
        await osric.click(warning.response, label="Confirm")
        await play_a_turn(server)
        await maud.slash(court, "map", centre="Bramgate", radius=2)
        *news, chart = server.messages(court, lambda stored: True)
        # With one decision left, the council has room for other advice.
        for prompt in server.waiting(court)[:-1]:
            [refusal] = {"Ignore", "Decline"} & set(labels(prompt))
            await maud.click(prompt, label=refusal)
        await maud.slash(court, "home")
        panel = server.messages(court, lambda stored: True)[-1]
        [battle] = [post for post in news if any("Victory" in str(e.title) for e in post.embeds)]
        for name, message in (("panel", panel), ("battle", battle), ("map", chart)):
            save(name, await photograph(browser, Seat(server, [maud]), message))


async def play_a_turn(server: Server) -> None:
    await server.dm.slash(server.desk, "clock advance")
    for prompt in server.waiting(server.desk):
        if prompt.reactions:
            await server.dm.react(prompt, "✅")


async def photograph(browser: Browser, seat: Seat, message: discord.Message) -> bytes:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with serving(listener, seat, {}) as address:
            page = await browser.new_page(
                viewport={"width": WIDTH, "height": 1500}, device_scale_factor=2, bypass_csp=True
            )
            await page.goto(address)
            await page.wait_for_function("() => window.simcordPreview?.ready")
            await page.add_style_tag(content=ONE_MESSAGE)
            post = page.locator(f'.channel-message[data-message-id="{message.id}"]')
            shot = await post.screenshot()
            await page.close()
            return shot


def save(name: str, shot: bytes) -> None:
    picture = DOCS / f"{name}.png"
    # A palette halves the file, and the page has few colours.
    small = Image.open(BytesIO(shot)).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    small.save(picture, optimize=True)
    print(f"{picture}: {small.width} × {small.height}, {picture.stat().st_size // 1000} kB")


async def main(chromium: str) -> None:
    async with async_playwright() as playwright:
        await play_and_photograph(await playwright.chromium.launch(executable_path=chromium))


if __name__ == "__main__":
    found = shutil.which(os.environ.get("CHROMIUM") or "chromium")
    if found is None:
        sys.exit("Put chromium on PATH, or the browser's path in CHROMIUM.")
    asyncio.run(main(found))
