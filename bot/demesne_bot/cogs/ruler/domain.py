"""/domain: gaining one, reading its sheet, and moving its coin."""

import discord
from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply, show
from demesne_bot.cogs.options import choices, for_a_domain, from_campaign, other_domains
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.corulers import Invite, Join, Leave
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.naming import NOBODY, NameRuler
from demesne_rules.realm.land.hexes import Location
from demesne_rules.realm.money.payments import Deposit, Pay, Withdraw
from demesne_rules.realm.views.sheet import domain_sheet
from demesne_rules.realm.views.succession import domain_list
from demesne_rules.systems.dominion.tables import Alignment
from demesne_rules.systems.dominion.vassals.gaining import GainDominion
from demesne_rules.systems.dominion.vassals.lordship import Way

_unruled = from_campaign(
    lambda view, _: (d.name for d in view.all(Domain) if not (d.players or d.ended))
)
_domains = from_campaign(lambda view, _: (domain.name for domain in view.all(Domain)))

_AMOUNT = "How much, such as 1,500 or 2 gp 5 sp"


class DomainCommands(Cog):
    @subcommand("domain found", "Ask the DM for a domain to rule")
    @app_commands.describe(
        name="A new name, or that of a domain without a player",
        ruler="Your ruler's name in the game; /domain ruler can set it later",
        hex="Where on the map, such as 0304; otherwise free land is found for you",
        location="How settled the land should be; at first borderlands",
        way="How you come by it; at first by founding",
        liege="For a land grant or a colonization: whose vassal you will be",
        alignment="Your ruler's; at first neutral",
        abilities="The sum of your ruler's six ability scores; otherwise they are rolled",
    )
    @app_commands.choices(
        location=choices(Location), way=choices(Way), alignment=choices(Alignment)
    )
    @app_commands.autocomplete(name=_unruled, liege=_domains)
    async def found(
        self,
        interaction: Interaction,
        name: str,
        hex: str | None = None,
        location: str | None = None,
        way: str | None = None,
        liege: str | None = None,
        alignment: str | None = None,
        abilities: int | None = None,
        ruler: str | None = None,
    ) -> None:
        options = {"way": way, "liege": liege, "alignment": alignment, "abilities": abilities}
        terms = {option: value for option, value in options.items() if value is not None}
        names = {"ruler": interaction.user.display_name, "character": ruler}
        kind = GainDominion if terms else Found
        await give(interaction, kind(name=name, hex=hex, location=location, **names, **terms))

    @subcommand("domain sheet", "Show your land, people, money and forces")
    @for_a_domain
    async def sheet(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, lambda view, own: domain_sheet(view, own))

    @subcommand("domain ruler", "Name your ruler, and the heir who will follow them")
    @app_commands.describe(
        name="The ruler's name, such as Maud the Elder", heir=f"The heir's name, or {NOBODY}"
    )
    @for_a_domain
    async def name_ruler(
        self,
        interaction: Interaction,
        name: str | None = None,
        heir: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, NameRuler(domain=domain, name=name, heir=heir))

    @subcommand("domain list", "List the domains, with their rulers and heirs")
    async def list_(self, interaction: Interaction) -> None:
        view = await own_view(interaction, await begin(interaction))
        await reply(interaction, cards(domain_list(view)))

    @subcommand("domain invite", "Ask another player to rule your domain with you")
    @app_commands.describe(player="They accept with /domain join, or the DM approves")
    @for_a_domain
    async def invite(
        self, interaction: Interaction, player: discord.User, domain: str | None = None
    ) -> None:
        if player.bot:
            raise Refusal("A bot cannot rule. Invite a person.")
        await give(interaction, Invite(domain=domain, user=player.id, guest=player.display_name))

    @subcommand("domain join", "Accept an invitation to share the rule of a domain")
    @app_commands.describe(name="Which domain, if several have invited you")
    @app_commands.autocomplete(name=_domains)
    async def join(self, interaction: Interaction, name: str | None = None) -> None:
        await give(interaction, Join(name=name))

    @subcommand("domain leave", "Give up your share in the rule of a domain")
    @app_commands.describe(player="For a DM: the ruler to remove")
    @for_a_domain
    async def leave(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        domain: str | None = None,
    ) -> None:
        who = player or interaction.user
        await give(interaction, Leave(domain=domain, user=who.id, leaver=who.display_name))

    @subcommand("domain deposit", "Put your ruler's own coin into the treasury, if the DM agrees")
    @app_commands.describe(amount=_AMOUNT, source="Where it came from, for the DM")
    @for_a_domain
    async def deposit(
        self, interaction: Interaction, amount: str, source: str = "", domain: str | None = None
    ) -> None:
        await give(interaction, Deposit(domain=domain, amount=amount, source=source))

    @subcommand("domain withdraw", "Take coin from the treasury for your ruler's own purse")
    @app_commands.describe(amount=_AMOUNT)
    @for_a_domain
    async def withdraw(
        self, interaction: Interaction, amount: str, domain: str | None = None
    ) -> None:
        await give(interaction, Withdraw(domain=domain, amount=amount))

    @subcommand("domain pay", "Send coin to another domain")
    @app_commands.describe(to="Which domain", amount=_AMOUNT, note="A message to go with it")
    @app_commands.autocomplete(to=other_domains)
    @for_a_domain
    async def pay(
        self,
        interaction: Interaction,
        to: str,
        amount: str,
        note: str = "",
        domain: str | None = None,
    ) -> None:
        await give(interaction, Pay(domain=domain, to=to, amount=amount, note=note))
