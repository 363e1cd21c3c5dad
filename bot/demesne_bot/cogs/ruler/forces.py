"""/force: raising, arranging and marching troops."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, give, show
from demesne_bot.cogs.guide import needs
from demesne_bot.cogs.options import choices, for_a_domain, from_court
from demesne_rules.realm.military.field.attacking import Attack, targets
from demesne_rules.realm.military.field.marching import Move, destinations
from demesne_rules.realm.military.field.stances import TakeStance
from demesne_rules.realm.military.forces import Arm, ForceStance, forces_of, musters_of
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.military.roster import roster
from demesne_rules.systems.liege.foraging.standing_orders import StandingOrder

own_forces = from_court(lambda view, own: (force.name for force in forces_of(view, own.id)))
_forces_and_musters = from_court(
    lambda view, own: (each.name for of in (forces_of, musters_of) for each in of(view, own.id))
)
_places = from_court(destinations)
_targets = from_court(targets)
_ARMS = choices(Arm)

_WHICH = "Which force, if you have several"


class ForceCommands(Cog):
    group = app_commands.Group(name="force", description="Your troops")

    @group.command(name="list", description="Show your forces, with their morale and their orders")
    @for_a_domain
    async def list_(self, interaction: Interaction, domain: str | None = None) -> None:
        await show(interaction, domain, roster)

    @group.command(
        description="Send a force somewhere by the quickest way, or march on after a halt"
    )
    @app_commands.describe(
        to="A hex, region or domain. Leave out to march on; give the force's own hex to stop",
        force=_WHICH,
    )
    @app_commands.autocomplete(to=_places, force=own_forces)
    @for_a_domain
    async def move(
        self,
        interaction: Interaction,
        to: str | None = None,
        force: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Move(domain=domain, to=to, force=force))

    @group.command(description="March on an enemy and fight; you see the odds before you confirm")
    @app_commands.describe(
        target="A hex, region, domain or sighted force",
        force=_WHICH,
        plan="How you mean to win, in your own words, for the DM to judge",
        assault="Storm any manned walls there, instead of laying siege",
    )
    @app_commands.autocomplete(target=_targets, force=own_forces)
    @for_a_domain
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        force: str | None = None,
        plan: str = "",
        assault: bool = False,
        domain: str | None = None,
    ) -> None:
        await give(
            interaction,
            Attack(domain=domain, target=target, force=force, plan=plan, assault=assault),
        )

    @group.command(description="Say what a force does about enemies when you have given no order")
    @app_commands.describe(
        stance="hold: defend. engage: attack enemies here and on your land. avoid: fall back",
        force=_WHICH,
    )
    @app_commands.choices(stance=choices(ForceStance))
    @app_commands.autocomplete(force=own_forces)
    @for_a_domain
    async def stance(
        self,
        interaction: Interaction,
        stance: str,
        force: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, TakeStance(domain=domain, stance=stance, force=force))

    @group.command(description="Hire troops for a month's wage in advance, or buy wagons")
    @app_commands.describe(
        count="How many",
        arm="Which kind of troops; light foot, unless you say otherwise",
        name="What the new force is called",
        into="A force at home for them to join instead",
    )
    @app_commands.choices(arm=_ARMS)
    @app_commands.autocomplete(into=own_forces)
    @for_a_domain
    async def hire(
        self,
        interaction: Interaction,
        count: str,
        arm: str = Arm.LIGHT_FOOT.value,
        name: str | None = None,
        into: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Hire(domain=domain, count=count, arm=arm, name=name, into=into))

    @group.command(description="Make a new force from part of another: half, unless you say")
    @app_commands.describe(
        force=_WHICH,
        count="How many leave",
        arm="Take only this kind of troops; without a count, all of them",
        name="What the new force is called",
    )
    @app_commands.choices(arm=_ARMS)
    @app_commands.autocomplete(force=own_forces)
    @for_a_domain
    async def split(
        self,
        interaction: Interaction,
        force: str | None = None,
        count: str | None = None,
        arm: str | None = None,
        name: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Split(domain=domain, force=force, count=count, arm=arm, name=name))

    @group.command(description="Join forces that stand in one hex")
    @app_commands.describe(
        force="The one that joins; leave out for all in the hex",
        into="The one that keeps its name and orders",
    )
    @app_commands.autocomplete(force=own_forces, into=own_forces)
    @for_a_domain
    async def merge(
        self,
        interaction: Interaction,
        force: str | None = None,
        into: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Merge(domain=domain, force=force, into=into))

    @group.command(description="Dismiss a force, or part of it")
    @app_commands.describe(
        force=_WHICH, count="How many, if not all", arm="Dismiss only this kind of troops"
    )
    @app_commands.choices(arm=_ARMS)
    @app_commands.autocomplete(force=_forces_and_musters)
    @for_a_domain
    async def disband(
        self,
        interaction: Interaction,
        force: str | None = None,
        count: str | None = None,
        arm: str | None = None,
        domain: str | None = None,
    ) -> None:
        await give(interaction, Disband(domain=domain, force=force, count=count, arm=arm))

    @group.command(
        name="standing-order", description="Let a force forage unbidden even from domains at peace"
    )
    @app_commands.describe(
        force=_WHICH, forage_when_low="False forbids it to forage unbidden anywhere"
    )
    @app_commands.autocomplete(force=own_forces)
    @for_a_domain
    @needs(Subject.FORAGE)
    async def standing_order(
        self,
        interaction: Interaction,
        force: str | None = None,
        forage_when_low: bool = True,
        domain: str | None = None,
    ) -> None:
        order = StandingOrder(domain=domain, force=force, forage_when_low=forage_when_low)
        await give(interaction, order)
