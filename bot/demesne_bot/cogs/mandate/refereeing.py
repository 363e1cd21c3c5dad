"""/mandate-dm: the DM's tools."""

from discord import app_commands

from demesne_bot.cogs.base import Cog, Interaction, begin, give, own_view, reply
from demesne_bot.cogs.mandate import suggestions as suggest
from demesne_bot.cogs.mandate.forwarding import forward
from demesne_bot.cogs.options import choices
from demesne_bot.render.cards import cards
from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.world import World
from demesne_rules.systems.mandate.dm import refereeing
from demesne_rules.systems.mandate.events.events import PickEvent
from demesne_rules.systems.mandate.leaders.charms import CHARMS, LiftCharm, UseCharm
from demesne_rules.systems.mandate.leaders.leading import JudgeScene
from demesne_rules.systems.mandate.leaders.legitimacy import GrantLegitimacy
from demesne_rules.systems.mandate.nations.creation import AddSamples
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.nations.relations import TREATY_TURNS, Way
from demesne_rules.systems.mandate.nations.traits import VIRTUES
from demesne_rules.systems.mandate.rounds.agendas import Scene
from demesne_rules.systems.mandate.rounds.rounds import ResolveRound
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.overview import overview

_WHICH = "Which nation"


def _subjects(view: World, nation: DomainId) -> list[str]:
    entries = view.tables(MandateTables).entries
    return [*suggest.leader_names(view, nation), *(entry.name for entry in entries)]


def _spells(view: World, nation: DomainId) -> list[str]:
    return [*view.get(Nation, nation).taboos, *view.get(Nation, nation).beliefs]


class MandateDmCommands(Cog):
    group = app_commands.Group(name="mandate-dm", description="The Mandate of Heaven")

    @group.command(name="round", description="Show every nation's queue and Events")
    async def round_(self, interaction: Interaction) -> None:
        caller = await begin(interaction)
        caller.actor.must_be_dm()
        await reply(interaction, cards(overview(await own_view(interaction, caller))))

    @group.command(description="Close the round now, without waiting for the calendar")
    async def resolve(self, interaction: Interaction) -> None:
        await give(interaction, ResolveRound())

    @group.command(description="Add the five sample nations")
    @app_commands.describe(background="They act only when targeted; at first true")
    async def samples(self, interaction: Interaction, background: bool = True) -> None:
        await give(interaction, AddSamples(background=background))

    @group.command(name="set", description="Assign backgrounds, or override any rating")
    @app_commands.describe(
        nation=_WHICH,
        traits="Such as Arsenal 2, Might Legendary, Limit 4, Magnitude 5",
        flaw="Its new Virtue Flaw",
        background="Without a player, it acts only when targeted",
        refresh="Reopen every action that it must wait to take again",
    )
    @app_commands.choices(flaw=choices(VIRTUES))
    @app_commands.autocomplete(nation=suggest.nations, traits=suggest.list_of(refereeing.SETTABLE))
    async def set_(
        self,
        interaction: Interaction,
        nation: str,
        traits: str = "",
        flaw: str = "",
        background: bool | None = None,
        refresh: bool = False,
    ) -> None:
        await forward(interaction, refereeing.SetTraits)

    @group.command(description="Give a nation a patron, or end its patronage with 0 dots")
    @app_commands.describe(
        nation="The client",
        patron="A nation, or the name of a power without a sheet",
        dots="0 to 5, or 6 for Legendary; at first by their Magnitudes",
        direct="Direct backing, and not mere support",
    )
    @app_commands.autocomplete(nation=suggest.nations, patron=suggest.nations)
    async def patron(
        self,
        interaction: Interaction,
        nation: str,
        patron: str | None = None,
        dots: int | None = None,
        direct: bool = False,
    ) -> None:
        order = refereeing.SetPatron(nation=nation, patron=patron, dots=dots, direct=direct)
        await give(interaction, order)

    @group.command(description="Record Wealth that a character buys or shapes for a nation")
    @app_commands.describe(
        nation=_WHICH,
        means="What pays for it, such as Resources or Salary",
        rating="Its dots, 6 for Legendary; or Wyld-Shaping's successes",
    )
    @app_commands.autocomplete(
        nation=suggest.nations, means=suggest.from_tables(lambda tables: tables.wealth)
    )
    async def wealth(self, interaction: Interaction, nation: str, means: str, rating: int) -> None:
        await give(interaction, refereeing.BuyWealth(nation=nation, means=means, rating=rating))

    @group.command(
        description="Record a nation's tongues and whereabouts, which cap the rolls between nations"
    )
    @app_commands.describe(
        nation=_WHICH,
        tongues="Its native languages, with commas; at first Common",
        realm="Its realm of existence; at first Creation",
        coastal="It lies on the sea",
        supernatural="Acting on it takes Occult",
    )
    @app_commands.autocomplete(nation=suggest.nations)
    async def place(
        self,
        interaction: Interaction,
        nation: str,
        tongues: str = "",
        realm: str | None = None,
        coastal: bool | None = None,
        supernatural: bool | None = None,
    ) -> None:
        await forward(interaction, refereeing.Place)

    @group.command(description="Set the route, war, treaty or Spies between two nations")
    @app_commands.describe(
        nation=_WHICH,
        other="The other nation",
        route="What lies between them; at first they are adjacent",
        footing="Start or end a war or treaty between them",
        turns="How long a treaty or the Spies last; at first 5",
        spies="How many Spies the first nation has in the other, 0 to 3",
    )
    @app_commands.choices(route=choices(Way), footing=choices(refereeing.Footing))
    @app_commands.autocomplete(nation=suggest.nations, other=suggest.nations)
    async def relate(
        self,
        interaction: Interaction,
        nation: str,
        other: str,
        route: str | None = None,
        footing: str | None = None,
        turns: int = TREATY_TURNS,
        spies: int | None = None,
    ) -> None:
        await forward(interaction, refereeing.Relate)

    @group.command(description="Choose the Event that a nation faces this round")
    @app_commands.describe(
        nation=_WHICH,
        event="Which Event",
        position="Which of its Events to replace, if it has several; at first 1",
    )
    @app_commands.autocomplete(nation=suggest.nations, event=suggest.events)
    async def event(
        self, interaction: Interaction, nation: str, event: str, position: int = 1
    ) -> None:
        await give(interaction, PickEvent(nation=nation, event=event, position=position))

    @group.command(
        description="Name the sorcerer who holds a nation's mandate, in place of the roll"
    )
    @app_commands.describe(
        nation=_WHICH,
        leader="Who, if it has several",
        revoke="Leave it with no legitimate sorcerer",
    )
    @app_commands.autocomplete(
        nation=suggest.nations, leader=suggest.of_the_nation(suggest.leader_names)
    )
    async def legitimacy(
        self, interaction: Interaction, nation: str, leader: str | None = None, revoke: bool = False
    ) -> None:
        await give(interaction, GrantLegitimacy(nation=nation, leader=leader, revoke=revoke))

    @group.command(description="Record how a stunt went when it was played as a scene")
    @app_commands.describe(
        nation=_WHICH, result="How it went", position="Which queued action; at first the last"
    )
    @app_commands.choices(result=choices(Scene))
    @app_commands.autocomplete(nation=suggest.nations)
    async def scene(
        self, interaction: Interaction, nation: str, result: str, position: int | None = None
    ) -> None:
        await give(interaction, JudgeScene(nation=nation, result=result, position=position))

    @group.command(description="Apply a Charm to a nation")
    @app_commands.describe(
        charm="Which Charm; /rules Charms says what each does",
        nation=_WHICH,
        successes="What the character rolled; leave out to learn what the nation resists with",
        amount="Foul Air's penalty, the action to waste, dots of Might, or motes of Glory",
        subject="The Event, action, leader or belief that it concerns",
    )
    @app_commands.choices(charm=choices(CHARMS))
    @app_commands.autocomplete(nation=suggest.nations, subject=suggest.of_the_nation(_subjects))
    async def charm(
        self,
        interaction: Interaction,
        charm: str,
        nation: str,
        successes: int | None = None,
        amount: int | None = None,
        subject: str = "",
    ) -> None:
        await forward(interaction, UseCharm)

    @group.command(description="End a taboo or a belief that a Charm laid on a nation")
    @app_commands.describe(nation=_WHICH, subject="The taboo or belief to end")
    @app_commands.autocomplete(nation=suggest.nations, subject=suggest.of_the_nation(_spells))
    async def lift(self, interaction: Interaction, nation: str, subject: str) -> None:
        await give(interaction, LiftCharm(nation=nation, subject=subject))

    @group.command(description="Destroy a nation; its domain and court remain")
    @app_commands.describe(nation=_WHICH)
    @app_commands.autocomplete(nation=suggest.nations)
    async def destroy(self, interaction: Interaction, nation: str) -> None:
        await give(interaction, refereeing.Destroy(nation=nation))
