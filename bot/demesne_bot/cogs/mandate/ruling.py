"""/mandate: what a ruler does."""

from typing import get_args

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply, show
from demesne_bot.cogs.mandate import suggestions as suggest
from demesne_bot.cogs.mandate.forwarding import forward
from demesne_bot.cogs.options import choices, for_a_domain, from_campaign
from demesne_bot.cogs.tree import subcommand
from demesne_bot.render.cards import cards
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.mandate.actions.agreeing import Agree, diplomatic_actions
from demesne_rules.systems.mandate.actions.intrigue import RecallSpy
from demesne_rules.systems.mandate.actions.queueing import QueueAction, Unqueue
from demesne_rules.systems.mandate.events.events import AnswerEvent
from demesne_rules.systems.mandate.nations.blueprints import Method
from demesne_rules.systems.mandate.nations.creation import CreateNation, Runner
from demesne_rules.systems.mandate.nations.dossier import HEADINGS, WritePolicy
from demesne_rules.systems.mandate.nations.nations import Profile, Stance
from demesne_rules.systems.mandate.nations.points import FOR_SALE
from demesne_rules.systems.mandate.nations.size_changes import Rebuild
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ATTRIBUTES,
    BACKGROUNDS,
    PATRON,
    VIRTUES,
)
from demesne_rules.systems.mandate.rounds.standing import NO_CHOICE, SetStanding
from demesne_rules.systems.mandate.views.overview import world_report
from demesne_rules.systems.mandate.views.rounds.queue import queue_report
from demesne_rules.systems.mandate.views.sheet import nation_sheet
from demesne_rules.systems.mandate.views.standing import standing_report

_STANCES = choices(get_args(Stance))

_claimable = from_campaign(
    lambda view, caller: (
        domain.name
        for domain in view.all(Domain)
        if (not domain.players if view.find(Profile, domain.id) else caller.actor.is_dm)
        or (caller.actor.user in domain.players and not view.find(Profile, domain.id))
    )
)


class MandateCommands(Cog):
    @subcommand("mandate create", "Ask for a nation; whatever you leave out is allocated for you")
    @app_commands.describe(
        name="A new name, your own domain, or a nation without a player",
        magnitude="Its scale, from 0 (a village) to 10 (a world); at first by your people, or 3",
        sample="Copy one of the five ready-made nations",
        method="How your character came by it; at first quick, which asks nothing more",
        rating="Your character's dots in Followers, Cult or Resources, for those methods",
        people="A headcount, to set the Magnitude",
        attributes="Such as Military 2, Government 3, Culture 1",
        virtues="Such as Conviction 3, Valor 3, Temperance 2, Compassion 2",
        flaw="Its Virtue Flaw, which must be a highest Virtue",
        abilities="Names to favour, or every rating: Melee 3, Ride 2, …",
        bonus="What to buy with bonus points, such as Craft 1, War (Sieges) 2",
        backgrounds="For the DM to approve, such as Wealth 2, Arsenal 1",
        patron="The power that backs it, if backgrounds has Patron",
        current="How it starts, such as Limit 6, Willpower 4; Limit 10 is Limit Break",
        creator="For one shaped by a Charm: its shaper's Abilities, such as War 3, Lore 5",
        run_by="DM: make a nation without a player",
    )
    @app_commands.choices(method=choices(Method), flaw=choices(VIRTUES), run_by=choices(Runner))
    @app_commands.autocomplete(
        name=_claimable,
        sample=suggest.from_tables(lambda tables: (sample.name for sample in tables.samples)),
        abilities=suggest.list_of(ABILITIES),
        bonus=suggest.list_of(FOR_SALE),
        backgrounds=suggest.list_of((*BACKGROUNDS, PATRON)),
        patron=suggest.nations,
    )
    async def create(
        self,
        interaction: Interaction,
        name: str | None = None,
        magnitude: int | None = None,
        sample: str | None = None,
        method: str = Method.QUICK.value,
        rating: int | None = None,
        people: str | None = None,
        attributes: str = "",
        virtues: str = "",
        flaw: str = "",
        abilities: str = "",
        bonus: str = "",
        backgrounds: str = "",
        patron: str = "",
        current: str = "",
        creator: str = "",
        run_by: str = Runner.PLAYER.value,
    ) -> None:
        await forward(interaction, CreateNation, ruler=interaction.user.display_name)

    @subcommand("mandate sheet", "Show your nation's sheet")
    @for_a_domain
    async def sheet(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, nation_sheet)

    @subcommand("mandate act", "Queue a secret action, after seeing its cost and chance")
    @app_commands.describe(
        action="What to do; type to search those open to you. /rules explains each",
        target="Which nation; for war or treaties, a list with commas",
        traits="What it works on: Military, or War (Sieges), or Melee +1, Ride -1",
        name="For Found Dominion: the new nation's name",
        amount="The most treaties to cancel or violate, or the Limit to calm",
        patronage="Found Dominion: be its patron. Pressure Dominion: cut Patron, add no Limit",
        specialty="A specialty of yours that applies",
        willpower="Spend 1 more Willpower to add one success to the roll",
        channel="Add a Virtue's dice, for 1 Willpower and 1 Limit",
        motes="Your legitimate sorcerer pays the Willpower in motes",
        own_virtue="On an Internal action: your legitimate sorcerer's Virtue sets the difficulty",
    )
    @app_commands.choices(channel=choices(VIRTUES))
    @app_commands.autocomplete(
        action=suggest.actions,
        target=suggest.targets,
        traits=suggest.list_of((*ATTRIBUTES, *FOR_SALE)),
        specialty=suggest.specialties,
    )
    @for_a_domain
    async def act(
        self,
        interaction: Interaction,
        action: str,
        target: str = "",
        traits: str = "",
        name: str | None = None,
        amount: int | None = None,
        patronage: bool = False,
        specialty: str = "",
        willpower: bool = False,
        channel: str = "",
        motes: bool = False,
        own_virtue: bool = False,
        domain: str | None = None,
    ) -> None:
        await forward(interaction, QueueAction)

    @subcommand("mandate queue", "Show your queued actions with their chances, and your Events")
    @for_a_domain
    async def queue(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, queue_report)

    @subcommand("mandate unqueue", "Strike an action off your queue, or move it")
    @app_commands.describe(
        position=suggest.POSITION,
        move_to="Move it to this place in the queue, and do not strike it off",
    )
    @for_a_domain
    async def unqueue(
        self,
        interaction: Interaction,
        position: int | None = None,
        move_to: int | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Unqueue(domain=domain, position=position, move_to=move_to))

    @subcommand("mandate event", "Accept or refuse this round's Event, or change your answer")
    @app_commands.describe(
        refuse="True averts it but adds Limit; False risks it and takes 1 Limit off",
        event="Which Event, if there are several; at first all",
    )
    @app_commands.autocomplete(event=suggest.looming)
    @for_a_domain
    async def event(
        self,
        interaction: Interaction,
        refuse: bool,
        event: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, AnswerEvent(domain=domain, refuse=refuse, event=event))

    @subcommand("mandate agree", "Agree to another nation's Diplomatic action, to make it easy")
    @app_commands.describe(
        nation="The nation that will take the action",
        action="Which Diplomatic action; at first Request Peace",
        withdraw="Take your agreement back",
    )
    @app_commands.autocomplete(
        nation=suggest.nations,
        action=from_campaign(lambda view, _: (entry.name for entry in diplomatic_actions(view))),
    )
    @for_a_domain
    async def agree(
        self,
        interaction: Interaction,
        nation: str,
        action: str = "Request Peace",
        withdraw: bool = False,
        domain: str | None = None,
    ) -> None:
        await forward(interaction, Agree)

    @subcommand(
        "mandate spy",
        "Give up a Spy to learn three of a nation's traits, its Willpower and its Limit",
    )
    @app_commands.describe(
        target="A nation in which you have a Spy",
        attribute="The Attribute to learn",
        ability="The Ability to learn",
        virtue="The Virtue to learn",
    )
    @app_commands.choices(attribute=choices(ATTRIBUTES), virtue=choices(VIRTUES))
    @app_commands.autocomplete(target=suggest.hosts, ability=suggest.fixed(ABILITIES))
    @for_a_domain
    async def spy(
        self,
        interaction: Interaction,
        target: str,
        attribute: str,
        ability: str,
        virtue: str,
        domain: str | None = None,
    ) -> None:
        await forward(interaction, RecallSpy)

    @subcommand("mandate standing", "Show or set the choices that are made for you in a round")
    @app_commands.describe(
        events="Your answer to Events from now on",
        offers="Your answer to offers of peace or treaty",
        pay_upkeep="Pay Willpower and Limit for Arsenal or Panoply above Wealth, or lose a dot",
        rebuy="On growing, rebuy what a patron paid for",
        inflict="The Event that you wish on the nation after you in initiative",
        sell_first="The bought trait to give up first when you lose bonus points",
    )
    @app_commands.choices(events=_STANCES, offers=_STANCES)
    @app_commands.autocomplete(
        inflict=suggest.from_tables(lambda tables: (NO_CHOICE, *(e.name for e in tables.events))),
        sell_first=suggest.fixed((NO_CHOICE, *FOR_SALE)),
    )
    @for_a_domain
    async def standing(
        self,
        interaction: Interaction,
        events: str | None = None,
        offers: str | None = None,
        pay_upkeep: bool | None = None,
        rebuy: bool | None = None,
        inflict: str | None = None,
        sell_first: str | None = None,
        domain: str | None = None,
    ) -> None:
        if any(option != "domain" for option, _ in interaction.namespace):
            await forward(interaction, SetStanding)
        else:
            await show(interaction, domain, standing_report)

    @subcommand(
        "mandate rebuild",
        "Rearrange your traits, in the round after your nation grows, shrinks or is founded",
    )
    @app_commands.describe(traits="The new ratings, such as Melee 4, Ride 3")
    @for_a_domain
    async def rebuild(
        self, interaction: Interaction, traits: str, domain: str | None = None
    ) -> None:
        await give(interaction, Rebuild(domain=domain, traits=traits))

    @subcommand(
        "mandate policy",
        "Keep notes on your nation's policy, structure and assets; they affect no roll",
    )
    @app_commands.describe(
        entry="The heading, such as Motivation or Size",
        value="What to write; leave out to clear it",
        over="For Influence: which nation",
    )
    @app_commands.autocomplete(entry=suggest.fixed(HEADINGS), over=suggest.nations)
    @for_a_domain
    async def policy(
        self,
        interaction: Interaction,
        entry: str,
        value: str = "",
        over: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, WritePolicy(domain=domain, entry=entry, value=value, over=over))

    @subcommand("mandate world", "Show the round, the nations, their wars and the routes between")
    async def world(self, interaction: Interaction) -> None:
        view = await own_view(interaction, await begin(interaction))
        await reply(interaction, cards(world_report(view), view.today))
