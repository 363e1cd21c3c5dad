"""The manual and the bot's own messages name only what exists, and leave nothing out."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from demesne_bot.app import create_bot
from demesne_rules.systems import SYSTEMS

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


def test_every_command_is_in_the_manual(commands):
    lines = [line for page in PAGES for line in read(page).splitlines()]
    for name, command in commands.items():
        if isinstance(command, app_commands.Command):
            group, _, last = name.partition(" ")
            assert any(f"/{group}" in line and last in line for line in lines), name


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.name)
def test_every_setting_is_on_its_system_s_page(system):
    page = read(ROOT / "docs" / f"{system.name}.md")
    assert [name for name in system.settings.model_fields if f"{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []
