"""`demesne demo --browser` as a visitor meets it: the real command, and its page in Chromium.

CHROMIUM names the browser, if it is not on PATH. DEMESNE_COMMAND names another installation's
`demesne` to test.
"""

import os
import re
import shutil
import signal
import socket
import sqlite3
import sys
from asyncio import create_subprocess_exec, subprocess, timeout
from contextlib import closing
from pathlib import Path

import pytest
from aiohttp import ClientSession
from playwright.async_api import async_playwright, expect
from typer.testing import CliRunner
from yarl import URL

from demesne_bot.cli.main import app
from demesne_bot.demo.seat import Seat
from demesne_bot.demo.simulation import simulation
from demesne_bot.demo.site import serving

CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
DEMESNE = os.environ.get("DEMESNE_COMMAND") or Path(sys.executable).with_name("demesne")
PATIENCE = 60
ZONE = "Asia/Tokyo"


class Demo:
    def __init__(self, folder):
        """In a folder whose settings and temporary files show whether it touched them."""
        self.folder = folder
        (folder / "config.toml").write_text("this is not even TOML")
        (folder / "scratch").mkdir()

    async def start(self, *options):
        settings = {"DEMESNE_DATABASE": "mine.db", "TMPDIR": str(self.folder / "scratch")}
        self.process = await create_subprocess_exec(
            *(DEMESNE, "demo", "--browser", "--no-open", *options),
            env=os.environ | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        async with timeout(PATIENCE):
            async for line in self.process.stdout:
                if address := re.search(r"http://\S+", line.decode()):
                    return address[0]
        pytest.fail((await self.process.stderr.read()).decode())

    async def stop(self, by):
        """Checks that it ends quietly and leaves nothing behind. Gives the rest of its output."""
        self.process.send_signal(by)
        async with timeout(PATIENCE):
            said, complaints = await self.process.communicate()
        assert (self.process.returncode, complaints.decode()) == (0, "")
        assert sorted(path.name for path in self.folder.rglob("*")) == ["config.toml", "scratch"]
        return said.decode()


@pytest.fixture
async def demo(tmp_path):
    demo = Demo(tmp_path)
    yield demo
    if demo.process.returncode is None:
        demo.process.kill()
        await demo.process.wait()


@pytest.fixture
async def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium: put chromium on PATH, or name it in CHROMIUM")
    expect.set_options(timeout=PATIENCE * 1000)
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=shutil.which(CHROMIUM) or CHROMIUM
        )
        context = await chromium.new_context(timezone_id=ZONE)
        context.set_default_timeout(PATIENCE * 1000)
        yield context
        await chromium.close()


class Visitor:
    def __init__(self, page):
        self.page = page

    async def settled(self):
        # The page's policy forbids the eval behind a wait for a plain expression.
        # It ignores a click while it waits for the revision that its last action made.
        await self.page.wait_for_function(
            "() => window.simcordPreview?.ready && simcordPreview.awaitingRevision === null"
        )

    async def go(self, place):
        async with self.page.expect_navigation():
            await self.page.locator("#visit").get_by_role("link", name=place).click()
        await self.settled()

    async def pick(self, command):
        await self.settled()
        await self.page.get_by_role("textbox", name="Message").fill(command)
        await expect(self.page.get_by_role("option").first).to_contain_text(command)
        await self.page.keyboard.press("Enter")

    async def type(self, command):
        await self.pick(command)
        await self.page.keyboard.press("Enter")

    async def send(self, line):
        await self.settled()
        await self.page.get_by_role("textbox", name="Message").fill(line)
        await self.page.keyboard.press("Enter")

    async def click(self, control):
        await self.settled()
        await control.click()

    async def submit(self):
        """simcord's page now and then ignores this click. A person would click again."""
        for _ in range(5):
            await self.click(self.button("Submit"))
            await self.settled()
            if not await self.page.get_by_role("dialog").is_visible():
                return

    def message(self, text):
        return self.page.locator(".channel-message", has_text=text).last

    def button(self, name):
        return self.page.get_by_role("button", name=name).last

    async def sees(self, text):
        await expect(self.page.get_by_text(text).last).to_be_in_viewport()


async def test_a_visitor_plays_a_turn(browser, demo):
    address = await demo.start()
    page = await browser.new_page()
    visitor, faults = Visitor(page), []
    page.on("pageerror", faults.append)
    await page.goto(address)

    await expect(visitor.button("Neighbours")).to_be_in_viewport()
    await visitor.click(visitor.button("Neighbours"))
    await expect(visitor.message("used /home")).to_contain_text("Aldermark · Neighbours")
    await visitor.click(visitor.button("Receive them"))
    await visitor.sees("They are made welcome")
    await visitor.type("/forage")
    await visitor.sees("Supplies found")
    await visitor.type("/clock advance")
    await visitor.sees("Only a DM of this campaign can do that")
    await visitor.type("/map")
    picture = visitor.message("used /map").locator("img[src^='blob:']").last
    await expect(picture).to_be_in_viewport()
    await page.wait_for_function(
        "img => img.naturalWidth > 500", arg=await picture.element_handle()
    )
    await expect(page.locator("#channels a")).to_have_text(
        [re.compile("court-aldermark"), "#chronicle", "#general"]
    )

    await page.set_viewport_size({"width": 390, "height": 800})
    await visitor.go("Newcomer")
    await visitor.pick("/domain found")
    await page.get_by_role("option", name="Corvane").click()
    await expect(visitor.button("Send")).to_be_in_viewport()
    await visitor.click(visitor.button("Send"))
    await visitor.sees("The request to rule Corvane is on the DM's desk")

    await visitor.go("DM")
    await visitor.click(visitor.message("asks to take over").get_by_role("button", name="✅"))
    await expect(visitor.message("asks to take over")).to_contain_text("Approved · @DM")
    await visitor.click(visitor.message("A dragon's hoard").get_by_role("button", name="Edit"))
    await page.get_by_role("dialog").get_by_role("textbox", name="Amount").fill("750")
    await visitor.submit()
    await visitor.sees("750 gp")
    await visitor.type("/inbox")
    await visitor.click(visitor.message("used /inbox").get_by_role("combobox"))
    await page.get_by_role("option", name="A deposit in Brannock").click()
    await visitor.click(visitor.button("Apply"))
    await expect(page.locator(".channel-message").last).to_contain_text("A dragon's hoard")
    await visitor.type("/clock advance")
    await expect(visitor.message("Turn 4 has been played")).to_be_visible()

    await visitor.go("Newcomer")
    await expect(page.get_by_role("heading", name="court-corvane")).to_be_visible()
    await expect(visitor.message("Statement of Corvane")).to_be_visible()

    # simcord drops a sleeping page in the same way after ten minutes.
    async with page.expect_navigation():
        await page.evaluate(
            """() => fetch(`/api/pages/${simcordPreview.contextId}`, {method: "DELETE", headers: {
                "X-Simcord-Capability": location.hash.slice(1),
                "X-Simcord-Context": simcordPreview.contextId,
            }}).then(() => {})"""
        )
    await visitor.type("/inbox")
    async with page.expect_navigation():
        await visitor.click(page.get_by_role("link", name="open").last)
    await expect(page.get_by_role("heading", name="chronicle")).to_be_visible()

    second = Visitor(await browser.new_page())
    await second.page.goto(address)
    await visitor.sees("The demo is open in another tab")
    await second.settled()
    await demo.stop(signal.SIGTERM)
    await second.sees("The demo has stopped")
    assert faults == []


async def test_a_visitor_types_as_the_docs_do(browser, demo):
    address = await demo.start()
    page = await browser.new_page()
    visitor, faults = Visitor(page), []
    page.on("pageerror", faults.append)
    await page.goto(address)

    await visitor.send("/leter to:Brannock text:A secret")
    await visitor.sees("Not sent. There is no such command")
    await visitor.send("/letter to:Brannock text:Meet me at the ford: come alone")
    await expect(visitor.message("used /letter")).to_contain_text("at the ford: come alone")
    await expect(visitor.message("A secret")).to_have_count(0)
    assert await page.evaluate("() => simcordPreview.profile.timezone") == ZONE

    await visitor.go("DM")
    await visitor.send("/campaign systems system:mandate on:True")
    await visitor.click(visitor.button("Confirm"))
    await visitor.sees("The mandate rules are now on")
    await visitor.send("/dm handover domain:Corvane player:@Newcomer")
    await visitor.click(visitor.button("Confirm"))
    await expect(page.locator("#channels")).to_contain_text("court-corvane")
    assert faults == []


@pytest.mark.usefixtures("no_workers")
async def test_a_link_reaches_a_message_that_is_too_old_for_the_page(browser):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with simulation(7) as server:
            old = await server.dm.send(server.hall, "An old decision")
            for number in range(60):
                await server.dm.send(server.hall, f"Chatter {number}")
            async with serving(listener, Seat(server, [server.dm]), {}) as address:
                visitor = Visitor(await browser.new_page())
                await visitor.page.goto(str(URL(address).with_query(at=old.id)))
                await expect(visitor.message("An old decision")).to_be_in_viewport()
                await visitor.send("/help topic:privacy")
                await expect(visitor.message("What I store")).to_be_in_viewport()
                await visitor.page.close()


@pytest.mark.usefixtures("no_workers")
async def test_only_fresh_dice_part_from_the_seed():
    async with simulation(7) as server:
        await server.dm.slash(server.hall, "campaign setup", scenario="The Marches")
        turns = []
        for label in ("Undo", "Take back with fresh dice", "Undo"):
            await server.dm.slash(server.desk, "clock advance")
            with closing(sqlite3.connect(server.env.bot.store.database.path)) as db:
                turns += db.execute("SELECT rolls FROM journal WHERE rolls != '[]'").fetchall()[-1]
            offer = await server.dm.slash(server.desk, "dm undo")
            await server.dm.click(offer.response, label=label)
    assert turns[0] == turns[1] != turns[2]


async def test_it_serves_the_port_asked_for_to_whoever_has_the_key_until_ctrl_c(demo):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    address = URL(await demo.start("--port", str(port)))

    assert (address.host, address.port) == ("127.0.0.1", port)
    async with ClientSession(address.origin()) as client:
        for path in ("/demo/seat", "/api/pages"):
            for key, status in (("", 401), ("guess", 401), (address.fragment, 200)):
                answer = await client.post(path, json={}, headers={"X-Simcord-Capability": key})
                assert answer.status == status
    said = await demo.stop(signal.SIGINT)
    assert "/forage" in said
    assert "turns run only on /clock advance" in said


def test_a_port_in_use_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(app, ["demo", "--browser", "--no-open", "--port", str(port)])

    assert result.exit_code == 1
    assert f"Cannot use port {port}: Address already in use" in result.stderr
