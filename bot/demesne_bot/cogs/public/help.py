"""/help, fitted to the reader's role and to the systems in play."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, identify, own_view, reply
from demesne_bot.cogs.guide import Entry, entries
from demesne_bot.cogs.options import Choices, matching
from demesne_bot.render.cards import Card, escape, section, written
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.campaign.views.everyday import signposts_for
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import NAME_LIMIT, folded, named
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.ways_out import way_in

_ABOUT = "Rule a domain by slash command. I keep the books, and the DM judges."
_FOR_A_NEWCOMER = (
    "`{way_in}` asks the DM for a place in the game. You then get a private court.",
    "`/map`, `/chronicle` and `/rules` show the land, its history and how it is played.",
)
_FOR_A_RULER = (
    "`/home` is your whole turn on one screen: what waits, and all that you can do.",
    "`/inbox` shows what you must decide, and what happened since you last read it.",
    "`/domain sheet` shows how things stand, and `/domain why` explains any figure on it.",
    "Orders take effect at once. For anything that has no command, there is `/order`.",
    "`/ready` says that you have finished your turn.",
)
_FOR_A_DM = (
    "`/home` has the desk, the clock and the settings on one screen.",
    "`/inbox` lists all that waits for you, and approves it in one click.",
    "`/clock preview` shows the next turn, and `/clock advance` runs it.",
    "`/dm adjust` corrects any number, and `/dm undo` takes back any order or turn.",
    "Any ruler's command works for you too, with `domain:` or in that domain's court.",
)
_PRIVACY = "privacy"
_STORED = (
    "**What I store.** Your Discord id; your display name when you ask for, join or leave a "
    "domain; the orders, letters and answers that you give me, with their times; the files that "
    "a DM imports; and what I post. I cannot read your ordinary messages.",
    "**Who can read it.** A campaign's DMs can read and export all of it, letters included. So "
    "can whoever hosts this bot. I send it nowhere but to Discord.",
    "**For how long.** Until a DM types `/campaign delete`, or the host deletes the campaign. "
    "Removing me from the server deletes nothing, unless the host has set a time for that.",
    "**To be forgotten,** give the host your Discord id. They can erase it, with your name and "
    "your words. What you named in the game, such as a ruler, stays, as do messages on Discord "
    "and exports. The host's backups keep their copy until they age out or are removed.",
)


class Topic(NamedTuple):
    name: str
    entries: list[Entry]


class Reader(NamedTuple):
    advice: list[str]
    entries: list[Entry]

    @property
    def chapters(self) -> list[Topic]:
        """The commands of each rule system, and of none, with the DM's apart."""
        chapters: dict[str, list[Entry]] = {}
        for entry in sorted(self.entries, key=lambda e: (e.for_the_dm, e.systems[:1])):
            rules = f"{entry.systems[0].title()} rules" if entry.systems else "Every campaign"
            heading = f"{rules}, for the DM" if entry.for_the_dm else rules
            chapters.setdefault(heading, []).append(entry)
        return [Topic(*chapter) for chapter in chapters.items()]

    @property
    def topics(self) -> list[Topic]:
        groups = groupby(self.entries, key=lambda entry: entry.name.split()[0])
        singles = (Topic(entry.name, [entry]) for entry in self.entries if " " in entry.name)
        return [*self.chapters, *(Topic(name, list(group)) for name, group in groups), *singles]

    def topic(self, typed: str) -> Topic:
        """By its name, or else the commands to which an everyday word leads."""
        exact = any(folded(topic.name) == folded(typed) for topic in self.topics)
        if not exact and (found := self.about(typed)):
            return Topic(f"Commands for “{typed[:NAME_LIMIT]}”", found)
        try:
            return named(self.topics, typed, "topic here")
        except Refusal:
            if not signposts_for(typed):
                raise
        raise Refusal(
            f"The commands for “{typed[:NAME_LIMIT]}” are for a DM, or for rules that this "
            "campaign does not play. /help with no topic lists yours."
        )

    def about(self, typed: str) -> list[Entry]:
        usable = {entry.name: entry for entry in self.entries}
        # “force mo” is the start of a name, and no question.
        if " " in typed and any(name.startswith(folded(typed)) for name in usable):
            return []
        names = [name for signpost in signposts_for(typed) for name in signpost.command_names]
        names += (name for name in usable if folded(typed) in name.split())
        return [usable[name] for name in dict.fromkeys(names) if name in usable]


async def _reader(interaction: Interaction) -> Reader:
    every = entries(interaction.client.tree)
    try:
        caller = await identify(interaction)
    except Refusal as no_campaign:
        start = [entry for entry in every if entry.name in ("campaign setup", "campaign import")]
        return Reader([escape(str(no_campaign))], start)
    view, actor = await own_view(interaction, caller), caller.actor
    rules = any(actor.user in domain.players for domain in view.all(Domain))
    advice = _FOR_A_DM if actor.is_dm else _FOR_A_RULER if rules else _FOR_A_NEWCOMER
    usable = [
        entry._replace(systems=tuple(filter(view.plays, entry.systems)))
        for entry in every
        if (actor.is_dm or not entry.for_the_dm)
        and (not entry.systems or any(map(view.plays, entry.systems)))
    ]
    return Reader([line.format(way_in=way_in(view)) for line in advice], usable)


async def _topics(interaction: Interaction, typed: str) -> Choices:
    reader, typed = await _reader(interaction), typed.lstrip("/")
    by_name = matching([_PRIVACY, *(topic.name for topic in reader.topics)], typed)
    names = [*(choice.value for choice in by_name), *(each.name for each in reader.about(typed))]
    return matching(names, "")


class HelpCommands(Cog):
    @app_commands.command(name="help", description="Show what you can do in this campaign")
    @app_commands.describe(topic="A command, a rule system, or an everyday word such as march")
    @app_commands.autocomplete(topic=_topics)
    async def help_(self, interaction: Interaction, topic: str | None = None) -> None:
        await interaction.response.defer(ephemeral=True, thinking=True)
        reader = await _reader(interaction)
        if topic is None:
            index = [section(name, _names(found)) for name, found in reader.chapters]
            more = (
                "`/help topic:` describes any of these headings or commands, "
                "and `/help topic:privacy` says what I store."
            )
            await reply(
                interaction, written("Demesne", [_ABOUT, "\n".join(reader.advice), *index, more])
            )
            return
        topic = topic.strip().lstrip("/")
        if topic.lower() == _PRIVACY:
            await reply(interaction, written("Privacy", _STORED))
            return
        if any(topic.lower() == system.name for system in SYSTEMS):
            topic += " rules"
        await reply(interaction, _described(reader.topic(topic)))


def _names(found: list[Entry]) -> Iterator[str]:
    """The commands that stand alone, and then a line for each group."""
    if alone := [f"`/{entry.name}`" for entry in found if " " not in entry.name]:
        yield " ".join(alone)
    grouped = (entry.name.split() for entry in found if " " in entry.name)
    for group, names in groupby(grouped, key=lambda words: words[0]):
        yield f"`/{group}` {', '.join(name for _, name in names)}"


def _described(topic: Topic) -> list[Card]:
    if len(topic.entries) > 1:
        lines = (f"`/{e.name}` {escape(e.command.description)}" for e in topic.entries)
        return written(topic.name, ["\n".join(lines)])
    (entry,) = topic.entries
    options = (
        f"`{option.display_name}`{' (needed)' if option.required else ''} "
        f"{escape(option.description)}"
        for option in entry.command.parameters
    )
    return written(f"/{entry.name}", [escape(entry.command.description), "\n".join(options)])
