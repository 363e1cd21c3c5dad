"""/fealty, and going to war."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give
from demesne_bot.cogs.options import choices, for_a_domain, from_court, other_domains
from demesne_rules.realm.domains.domains import name_of, vassals_of
from demesne_rules.realm.land.hexes import regions_of
from demesne_rules.realm.money.arrears import Arrears
from demesne_rules.systems.dominion.economy.arrears import Forgive
from demesne_rules.systems.dominion.economy.peasant_army import Muster
from demesne_rules.systems.dominion.vassals.fealty import DemandCoin, OfferFealty, Renounce, SetDues
from demesne_rules.systems.dominion.vassals.grants import GrantLand
from demesne_rules.systems.dominion.vassals.lordship import Dues
from demesne_rules.systems.dominion.vassals.war import CallToArms, StandDown

_vassals = from_court(lambda view, own: (name_of(view, each) for each in vassals_of(view, own.id)))
_regions = from_court(lambda view, own: (region.name for region in regions_of(view, own.id)))
_debtors = from_court(
    lambda view, own: (
        name_of(view, debt.debtor) for debt in view.where(Arrears, "creditor", own.id)
    )
)


class FealtyCommands(Cog):
    group = app_commands.Group(name="fealty", description="Lieges and vassals")

    @group.command(description="Propose an oath of fealty; the other side must agree")
    @app_commands.describe(
        liege="The domain that you would serve, and pay a share of your income",
        vassal="Or else the domain that should swear to you",
    )
    @app_commands.autocomplete(liege=other_domains, vassal=other_domains)
    @for_a_domain
    async def offer(
        self,
        interaction: Interaction,
        liege: str | None = None,
        vassal: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, OfferFealty(domain=domain, liege=liege, vassal=vassal))

    @group.command(description="Break your oath, or release a vassal from theirs")
    @app_commands.describe(vassal="The vassal to release; leave out to break your own oath")
    @app_commands.autocomplete(vassal=_vassals)
    @for_a_domain
    async def renounce(
        self, interaction: Interaction, vassal: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, Renounce(domain=domain, vassal=vassal))

    @group.command(description="Give one of your regions to a vassal, or make it a new barony")
    @app_commands.describe(
        region="Its name, or one of its hexes", to="A vassal, or the name of the new barony"
    )
    @app_commands.autocomplete(region=_regions, to=_vassals)
    @for_a_domain
    async def grant(
        self, interaction: Interaction, region: str, to: str, domain: str | None = None
    ) -> None:
        await give(interaction, GrantLand(domain=domain, region=region, to=to))

    @group.command(description="Choose how you pay the salt tax, your liege's share of your income")
    @app_commands.describe(how="Troops need your liege's consent; what is withheld stays owed")
    @app_commands.choices(how=choices(Dues))
    @for_a_domain
    async def dues(self, interaction: Interaction, how: str, domain: str | None = None) -> None:
        await give(interaction, SetDues(domain=domain, how=how))

    @group.command(
        name="demand-coin", description="Make a vassal pay you in coin again, instead of in troops"
    )
    @app_commands.describe(vassal="Which vassal")
    @app_commands.autocomplete(vassal=_vassals)
    @for_a_domain
    async def demand_coin(
        self, interaction: Interaction, vassal: str, domain: str | None = None
    ) -> None:
        await give(interaction, DemandCoin(domain=domain, vassal=vassal))

    @group.command(description="Write off the unpaid dues that a domain owes you")
    @app_commands.describe(debtor="Which domain")
    @app_commands.autocomplete(debtor=_debtors)
    @for_a_domain
    async def forgive(
        self, interaction: Interaction, debtor: str, domain: str | None = None
    ) -> None:
        await give(interaction, Forgive(domain=domain, debtor=debtor))

    @group.command(name="call-to-arms", description="Go to war, and ask your vassals for troops")
    @app_commands.describe(
        troops="How many to ask of each vassal; 0 to fight alone", vassal="Call only this vassal"
    )
    @app_commands.autocomplete(vassal=_vassals)
    @for_a_domain
    async def call_to_arms(
        self,
        interaction: Interaction,
        troops: str | None = None,
        vassal: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, CallToArms(domain=domain, troops=troops, vassal=vassal))

    @app_commands.command(description="In war, raise a peasant army at the cost of income")
    @app_commands.describe(peasants="How many; unless you say, the most: a tenth of your people")
    @for_a_domain
    async def muster(
        self, interaction: Interaction, peasants: str | None = None, domain: str | None = None
    ) -> None:
        await give(interaction, Muster(domain=domain, peasants=peasants))

    @app_commands.command(
        name="stand-down", description="End your war, so that your troops' wages return to normal"
    )
    @for_a_domain
    async def stand_down(self, interaction: Interaction, domain: str | None = None) -> None:
        await give(interaction, StandDown(domain=domain))
