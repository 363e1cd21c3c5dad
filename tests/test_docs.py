"""The manual and the bot's own messages name only what exists, and leave nothing out."""

import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from discord import app_commands

from demesne_bot.app import create_bot
from scripts.reference import PAGE, reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MENTION = re.compile(r"""(?<![^\s`"“(])/([a-z][a-z-]+(?: [a-z][a-z-]+)?)(?![\w/])""")


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.fixture
async def commands():
    bot = create_bot(Path())
    await bot.add_commands()
    return {command.qualified_name: command for command in bot.tree.walk_commands()}


def test_every_command_that_is_named_exists(commands):
    sources = [
        p
        for top in ("bot", "rules")
        for p in (ROOT / top).rglob("*")
        if p.suffix in (".py", ".toml")
    ]
    unknown = {
        (path.name, mention)
        for path in (*PAGES, *sources)
        for mention in MENTION.findall(read(path))
        if mention not in commands
        and not isinstance(commands.get(mention.split()[0]), app_commands.Command)
        and mention.split()[-1] not in ("and", "is", "or", "to", "with")
    }
    assert unknown == {("hosting.md", "data")}


def test_every_command_is_explained_outside_the_reference(commands):
    lines = [line for page in PAGES if page != PAGE for line in read(page).splitlines()]
    for name, command in commands.items():
        if isinstance(command, app_commands.Command):
            group, _, last = name.partition(" ")
            assert any(f"/{group}" in line and last in line for line in lines), name


async def test_the_reference_is_current():
    assert read(PAGE) == await reference(), "Run: uv run python scripts/reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", read(path).lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles], heading


def test_every_example_names_options_that_its_command_has(commands):
    examples = [
        e
        for page in PAGES
        for e in re.findall(r"(?:`|^)/([a-z][^`\n]*:[^`\n]*)", read(page), re.MULTILINE)
    ]
    assert len(examples) > 20
    for example in examples:
        name, *options = re.split(r" ([a-z_]+):", example)
        assert set(options[::2]) <= {p.display_name for p in commands[name].parameters}, example


TRYING_ALMS = """
import asyncio
from demesne_bot.demo.simulation import simulation
from demesne_rules.campaign.rules import RULES

RULES.wording.update(words.by_kind)

async def play():
    async with simulation(1) as server:
        await server.dm.slash(server.hall, "campaign setup", scenario="The Marches")
        reply = await server.dm.slash(server.hall, "alms", amount="2 gp 5 sp", domain="Ashford")
        print(ascii(reply.response.embeds[0].description))

asyncio.run(play())
"""


def test_the_worked_example_of_a_new_order_runs():
    blocks = re.findall(r"```python\n(.*?) *```", read(ROOT / "docs/architecture.md"), re.DOTALL)
    program = "\n".join([*map(dedent, blocks), TRYING_ALMS])
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert r"Treasury: **1,000 \u2192 997.50 gp**" in printed


def test_every_test_and_script_that_is_named_exists():
    named = {
        path for page in PAGES for path in re.findall(r"\b(?:tests|scripts)/[\w/]+\.py", read(page))
    }
    assert len(named) > 10
    assert [path for path in named if not (ROOT / path).exists()] == []
