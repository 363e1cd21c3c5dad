"""The commands of the LIEGE rules."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply, show
from demesne_bot.cogs.options import choices, for_a_domain, from_campaign, from_court
from demesne_bot.cogs.ruler.forces import own_forces
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.land.places import known_regions
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion, Security
from demesne_rules.systems.liege.foraging.forage import Forage
from demesne_rules.systems.liege.foraging.recruit import Recruit, recruiting_grounds
from demesne_rules.systems.liege.foraging.torch import Torch
from demesne_rules.systems.liege.policy import SetPolicy
from demesne_rules.systems.liege.regions import inhabited_regions_held
from demesne_rules.systems.liege.seasons.quarantine import Quarantine, stricken_regions
from demesne_rules.systems.liege.unrest.relief import GiveRelief
from demesne_rules.systems.liege.unrest.suppression import regions_in_revolt
from demesne_rules.systems.liege.views.policy import policy_report
from demesne_rules.systems.liege.views.sheet import region_report

_grounds = from_court(lambda view, own: (r.name for r in recruiting_grounds(view, own.id)))
_stricken = from_court(lambda view, own: (r.name for r in stricken_regions(view, own.id)))
_peopled = from_court(lambda view, own: (r.name for r in inhabited_regions_held(view, own.id)))
_revolts = from_court(lambda view, own: (r.name for r in regions_in_revolt(view, own.id)))
_regions = from_campaign(lambda view, _: (region.name for region in known_regions(view)))

_WHICH_FORCE = "Which force, if yours stand in different hexes"
_UNPAID = "Do not pay this once, though your /policy says that you do; it can add unrest"


class LiegeCommands(Cog):
    @app_commands.command(
        description="Gather supplies to feed your troops abroad; it can add unrest"
    )
    @app_commands.describe(
        force=_WHICH_FORCE,
        supplies="The most to take, if not all there is",
        over_border="From your own land, also take from neighbours within reach",
        unpaid=_UNPAID,
    )
    @app_commands.autocomplete(force=own_forces)
    @for_a_domain
    async def forage(
        self,
        interaction: Interaction,
        force: str | None = None,
        supplies: str | None = None,
        over_border: bool = False,
        unpaid: bool = False,
        domain: str | None = None,
    ) -> None:
        order = Forage(
            domain=domain, force=force, supplies=supplies, over_border=over_border, unpaid=unpaid
        )
        await give(interaction, order)

    @app_commands.command(description="Call up your own people as troops; it can add unrest")
    @app_commands.describe(
        region="Which region, if you have several",
        count="The most to take, if not all who can be spared",
        name="What the new force is called",
        unpaid=_UNPAID,
    )
    @app_commands.autocomplete(region=_grounds)
    @for_a_domain
    async def recruit(
        self,
        interaction: Interaction,
        region: str | None = None,
        count: str | None = None,
        name: str | None = None,
        unpaid: bool = False,
        domain: str | None = None,
    ) -> None:
        order = Recruit(domain=domain, region=region, count=count, name=name, unpaid=unpaid)
        await give(interaction, order)

    @app_commands.command(
        description="Burn the land around a force, so that it feeds nobody and its people seethe"
    )
    @app_commands.describe(
        force=_WHICH_FORCE, over_border="From your own land, burn the neighbours' instead"
    )
    @app_commands.autocomplete(force=own_forces)
    @for_a_domain
    async def torch(
        self,
        interaction: Interaction,
        force: str | None = None,
        over_border: bool = False,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Torch(domain=domain, force=force, over_border=over_border))

    @app_commands.command(description="Stop a plague from spreading, for 1 unrest a year")
    @app_commands.describe(
        region="Which region, if several have the plague", lift="End the quarantine instead"
    )
    @app_commands.autocomplete(region=_stricken)
    @for_a_domain
    async def quarantine(
        self,
        interaction: Interaction,
        region: str | None = None,
        lift: bool = False,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Quarantine(domain=domain, region=region, lift=lift))

    @app_commands.command(description="Pay to lower a region's unrest, or feed it in a bad year")
    @app_commands.describe(
        region="Which region, if several need it",
        stores="After a bad harvest, hand out supplies instead of coin",
    )
    @app_commands.autocomplete(region=_peopled)
    @for_a_domain
    async def relief(
        self,
        interaction: Interaction,
        region: str | None = None,
        stores: bool = False,
        domain: str | None = None,
    ) -> None:
        await give(interaction, GiveRelief(domain=domain, region=region, stores=stores))

    @app_commands.command(
        description="Send troops against a revolt or a militia; shows the odds first"
    )
    @app_commands.describe(
        region="Which region, if several are in revolt",
        plan="A plan for the DM to judge, in place of a fight",
    )
    @app_commands.autocomplete(region=_revolts)
    @for_a_domain
    async def suppress(
        self,
        interaction: Interaction,
        region: str | None = None,
        plan: str = "",
        domain: str | None = None,
    ) -> None:
        await give(interaction, Suppress(domain=domain, region=region, plan=plan))

    @app_commands.command(description="Show how you govern, or ask the DM to approve a change")
    @app_commands.describe(
        text="The policy, in your own words",
        paid_forage="Pay for forage, which then causes no unrest",
        paid_recruits="Pay recruits a month's wage, and cause no unrest",
        repeal="Go back to feudal custom",
    )
    @for_a_domain
    async def policy(
        self,
        interaction: Interaction,
        text: str | None = None,
        paid_forage: bool | None = None,
        paid_recruits: bool | None = None,
        repeal: bool = False,
        domain: str | None = None,
    ) -> None:
        order = SetPolicy(
            domain=domain,
            text=text,
            paid_forage=paid_forage,
            paid_recruits=paid_recruits,
            repeal=repeal,
        )
        if order == SetPolicy(domain=domain):
            await show(interaction, domain, policy_report)
        else:
            await give(interaction, order)

    @subcommand("dm countryside", "Show or set a region's unrest, plague, rebels and security")
    @app_commands.describe(
        region="A region's name, or one of its hexes",
        secure="Whether its holder holds it securely",
        unrest="Its new unrest",
        plague="Its new number of plague markers",
        rebels="Its new number of rebels; 0 ends a revolt",
    )
    @app_commands.choices(secure=choices(Security))
    @app_commands.autocomplete(region=_regions)
    async def countryside(
        self,
        interaction: Interaction,
        region: str,
        secure: str | None = None,
        unrest: int | None = None,
        plague: int | None = None,
        rebels: str | None = None,
    ) -> None:
        order = RuleOnRegion(
            region=region, secure=secure, unrest=unrest, plague=plague, rebels=rebels
        )
        if order == RuleOnRegion(region=region):
            caller = await begin(interaction)
            view = await own_view(interaction, caller)
            await reply(interaction, cards(region_report(view, caller.actor, region), view.today))
        else:
            await give(interaction, order)
