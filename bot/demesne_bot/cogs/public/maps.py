"""/map."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from discord import app_commands

from demesne_bot.cogs.base import (
    Caller,
    Cog,
    Interaction,
    court_view,
    defer_secret,
    disclose,
    drawn,
    identify,
    on_view,
    own_view,
)
from demesne_bot.cogs.options import Choices, matching, own_domains
from demesne_bot.service.lifecycle import campaigns
from demesne_bot.service.reading.viewing import map_picture
from demesne_rules.engine.audience import DM, EVERYONE, Audience, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.maps.views.extent import centres
from demesne_rules.realm.domains.domains import domains_of
from demesne_rules.systems.holdings.forts.forts import Fort
from demesne_rules.systems.holdings.views.marks import own_settlements


async def _viewer(
    interaction: Interaction, caller: Caller, domain: str | None, share: bool, *, own: bool = False
) -> Audience:
    """Whose knowledge the map may show: the court's, the caller's, or with `share` everyone's.

    With `own`, a player of several domains is asked which is meant.
    """
    if share:
        if domain is not None:
            raise Refusal("A shared map shows only what everyone knows. Leave out domain.")
        return EVERYONE
    view = await own_view(interaction, caller)
    as_ruler = not caller.actor.is_dm and (own or len(domains_of(view, caller.actor)) == 1)
    if domain or caller.court or as_ruler:
        _, meant = await court_view(interaction, caller, domain)
        return court(meant.id)
    return DM if caller.actor.is_dm else EVERYONE


def _from_map(names: Callable[[World], Iterable[str]]) -> Any:
    async def suggest(interaction: Interaction, typed: str) -> Choices:
        options, store = interaction.namespace, interaction.client.store
        try:
            caller = await identify(interaction)
            viewer = await _viewer(interaction, caller, options.domain, options.share)
            view = await campaigns.view(store, caller.campaign.id, viewer)
        except Refusal:
            return []
        return await store.work(caller.campaign, lambda: matching(names(view), typed))

    return suggest


_centres = _from_map(centres)
_forts = _from_map(lambda view: (fort.name for fort in view.all(Fort)))
_settlements = _from_map(own_settlements)


class MapCommands(Cog):
    @app_commands.command(name="map", description="Show the map, as far as you know it")
    @app_commands.describe(
        centre="A domain, region, place, force or hex to look at closely",
        radius="How many hexes to show round the centre, or else round your home",
        reach="A fort of yours, to show its Influence and what it defends",
        zone="A settlement of yours, to show its economic zone",
        share="Post it for the whole channel, showing only what everyone knows",
        domain="Whose knowledge to show, if you rule more than one domain",
    )
    @app_commands.autocomplete(centre=_centres, reach=_forts, zone=_settlements, domain=own_domains)
    async def map_(
        self,
        interaction: Interaction,
        centre: str | None = None,
        radius: app_commands.Range[int, 1, 100] | None = None,
        reach: str | None = None,
        zone: str | None = None,
        share: bool = False,
        domain: str | None = None,
    ) -> None:
        if share and (reach or zone):
            raise Refusal("A reach or a zone is for your own court. Leave out share.")
        caller = await identify(interaction)
        if share and domain is None:
            await interaction.response.defer(thinking=True)
        else:
            await defer_secret(
                interaction, caller, in_room=caller.at_desk or caller.at_court(domain)
            )
        viewer = await _viewer(interaction, caller, domain, share, own=bool(reach or zone))
        if reach and zone:
            raise Refusal("A map shows a reach or a zone, but not both at once.")
        draw = partial(map_picture, centre=centre, radius=radius, reach=reach, zone=zone)
        picture = await drawn(interaction, "map.png", on_view(interaction, caller, viewer, draw))
        await disclose(interaction, **picture)
