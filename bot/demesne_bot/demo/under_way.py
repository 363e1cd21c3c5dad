"""The campaign that a visitor walks in on: The Amber Coast, a few turns old."""

import discord
import simcord

from demesne_bot.demo.server import Server, labels, menus, plain_answer

_TURNS = 3


async def play_the_opening(server: Server) -> list[simcord.MemberActor]:
    """Leave the duke at his panel with a decision to make, and a request on the desk.

    Returns who can be played.
    """
    dm = server.dm
    duke, baron = server.join("Duke"), server.join("Baron")
    rulers = {"Aldermark": duke, "Brannock": baron}
    await dm.slash(server.hall, "campaign setup", scenario="The Amber Coast")
    for domain, ruler in rulers.items():
        await ruler.slash(server.hall, "domain found", name=domain)
        await dm.react(server.waiting(server.desk)[0], "✅")
    for _ in range(_TURNS - 1):
        await dm.slash(server.desk, "clock advance")
        await _approve_all(server)
        for domain, ruler in rulers.items():
            await _decide(ruler, server.waiting(server.court(domain)))
        # Domains without a player bring their decisions to the DM.
        await _decide(dm, await _open(server))
        await _approve_all(server)
    await dm.slash(server.desk, "clock advance")
    await _approve(server, about="Aldermark")
    # The dice may have brought nothing, but the duke must receive his vassal, and the DM the coin.
    court = server.court("Brannock")
    await baron.slash(court, "visit")
    await baron.slash(court, "domain deposit", amount="500", source="A dragon's hoard")
    await duke.slash(server.court("Aldermark"), "home")
    return [duke, baron, dm, server.join("Newcomer")]


async def _approve_all(server: Server) -> None:
    if (summary := server.summary()) and "Approve all" in labels(summary):
        await server.dm.click(summary, label="Approve all")
    await _approve(server)


async def _approve(server: Server, about: str = "") -> None:
    for prompt in await _open(server, about):
        if prompt.reactions:
            await server.dm.react(prompt, "✅")


async def _open(server: Server, about: str = "") -> list[discord.Message]:
    """The desk's prompts with these words in their titles, those from a summary among them."""
    summary = server.summary()
    options = menus(summary)[0].options if summary else []
    if summary and (wanted := [option.value for option in options if about in option.label]):
        await server.dm.select(summary, wanted)
    return [p for p in server.waiting(server.desk) if about in (p.embeds[0].title or "")]


async def _decide(who: simcord.MemberActor, prompts: list[discord.Message]) -> None:
    for prompt in prompts:
        if not prompt.reactions:
            await who.click(prompt, label=plain_answer(prompt))
