"""Why builders, warlords and schemers do what they do, and what they remember."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.rulers import spokesman
from demesne_rules.realm.military.forces import ForceStance, makeup_of
from demesne_rules.realm.npc.moves import Speech
from demesne_rules.realm.npc.rivals.ambitions import CourtUnwatched, LandLiesFree
from demesne_rules.realm.npc.rivals.answering import OfferWeighed
from demesne_rules.realm.npc.rivals.army import ArmyTooDear, ArmyTooSmall
from demesne_rules.realm.npc.rivals.hostility import Hostility, TurnedOn
from demesne_rules.realm.npc.rivals.memory import recollections
from demesne_rules.realm.npc.rivals.peace import PeaceWanted
from demesne_rules.realm.npc.rivals.prey import (
    ConquerorDreaded,
    Mismatch,
    WeakEnoughToInvade,
    WeakEnoughToPay,
)
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables
from demesne_rules.realm.npc.rivals.warfare import (
    AllyInNeed,
    CampaignOver,
    InvaderBeatable,
    LandToPlunder,
    LostLandUnguarded,
    StanceWanted,
    VassalWanted,
)
from demesne_rules.realm.views.rulebook import Page

words = Wording()

_ACTS = {
    Act.GIFT: "{} sent a gift",
    Act.HELP: "{} came to its aid",
    Act.RAID: "{} raided its land",
    Act.ATTACK: "{} attacked it",
    Act.LAND_TAKEN: "{} took its land",
    Act.BROKEN_WORD: "{} broke its word",
    Act.SPY: "{} sent a spy",
    Act.DEMAND: "{} demanded tribute",
    Act.DEFIANCE: "{} refused it tribute",
    Act.SETBACK: "Its liege, {}, lost land",
    Act.ENCROACHMENT: "{} settled land beside its own",
    Act.ENVY: "{} outgrew it",
    Act.MENACE: "{} took land by war",
    Act.TYRANNY: "{} brought down a domain",
    Act.FAVOUR: "{} did it favours",
    Act.SLIGHT: "{} slighted it",
    Act.WAR: "War with {} began",
    Act.LAND_WON: "It took land from {}",
    Act.PEACE: "It made peace with {}",
    Act.PAID_OFF: "It paid {} off",
    Act.COURTED: "It made {} an offer",
    Act.THREATENED: "It demanded tribute of {}",
    Act.SUED: "It asked {} for peace",
    Act.PLOTTED: "It resolved to turn on {}",
}
_CAUSES = {
    Speech.WELCOME: "it stands to gain",
    Speech.AFRAID: "it is outmatched, and can bear the price",
    Speech.GRUDGE: "it bears a grudge",
    Speech.TOO_DEAR: "it will not pay that",
    Speech.PAID_BEFORE: "it has paid them before",
    Speech.UNAFRAID: "it has seen nothing to fear",
    Speech.WINNING: "it is not losing, and the war is young",
    Speech.NO_USE: "it has no use for it",
}


def attitude(world: World, regard: int) -> str:
    """A regard, and what it makes of its ruler."""
    tables, number = world.tables(RivalTables), signed(regard) if regard else "0"
    if -regard >= tables.feud:
        return f"{number} (in a feud)"
    if -regard >= tables.grievance:
        return f"{number} (a foe)"
    return f"{number} (a friend)" if regard >= tables.friendship else number


def rival_pages(world: World) -> Iterator[Page]:
    tables = world.tables(RivalTables)
    yield Page(
        "Regard",
        "A ruler whom the bot plays remembers what you do, and in time forgets. Gifts and help "
        "raise its regard. Raids, spies, refusals and outgrowing it lower it. Your agent in its "
        "court reports how you stand.",
        [
            Line("A friend", f"{signed(tables.friendship)} or more", "it is readier to make pacts"),
            Line(
                "A foe",
                f"{signed(-tables.grievance)} or less",
                "a warlike one invades in spring, if it is the stronger by far",
            ),
            Line("A feud", f"{signed(-tables.feud)} or less", "it needs only to be the stronger"),
        ],
    )


def memory_section(world: World, domain: DomainId) -> Section:
    lines = [
        Line(
            _ACTS[each.act].format(name_of(world, each.other)),
            f"regard {signed(regard)}" if (regard := each.regard_now(world)) else "",
            world.calendar.date_name(each.week),
        )
        for each in reversed(recollections(world, domain))
    ]
    return Section("Remembers", lines or [Line("Nothing of its neighbours")])


@words
def _hostility(event: Hostility, reader: Reader) -> Report:
    move, _, cause = event.why.partition(": ")
    lines = [Line("If you approve", move), Line("Why", cause)]
    return Report(event.title(reader.view), event.told(reader.view), lines, tone="bad")


@words
def _turned_on(fact: TurnedOn, reader: Reader) -> Report:
    title = f"{spokesman(reader.view, fact.ruler)} turns against you"
    return Report(title, fact.words, tone="bad", pings=True)


@words
def _offer_weighed(reason: OfferWeighed, reader: Reader) -> Report:
    answer = "Accept" if reason.accepted else "Decline"
    return Report(f"{answer} {reason.offer.subject(reader.view)}: {_CAUSES[reason.why]}")


@words
def _army_too_small(reason: ArmyTooSmall, reader: Reader) -> Report:
    risk = "a neighbour threatens" if reason.threatened else "a weak guard invites demands"
    army = f"the army numbers {reason.troops:,} where {reason.wanted:,} could be paid"
    return Report(f"Hire {makeup_of([reason.hired])}: {risk}, and {army}")


@words
def _army_too_dear(reason: ArmyTooDear, reader: Reader) -> Report:
    return Report(
        f"Dismiss troops: only {reason.wanted:,} of {reason.troops:,} are worth their pay"
    )


def _odds(reason: Mismatch) -> str:
    return f"its army's strength is {reason.own:,}, and it puts theirs at {reason.theirs:,}"


@words
def _weak_enough_to_pay(reason: WeakEnoughToPay, reader: Reader) -> Report:
    return Report(f"Demand tribute of {name_of(reader.view, reason.other)}: {_odds(reason)}")


@words
def _weak_enough_to_invade(reason: WeakEnoughToInvade, reader: Reader) -> Report:
    enemy = name_of(reader.view, reason.other)
    return Report(f"Make war on {enemy} in hex {reason.place}: {_odds(reason)}")


@words
def _conqueror_dreaded(reason: ConquerorDreaded, reader: Reader) -> Report:
    enemy = name_of(reader.view, reason.other)
    cause = "it is a conqueror, with others to fight besides"
    return Report(f"Make war on {enemy} in hex {reason.place}: {cause}; {_odds(reason)}")


@words
def _lost_land_unguarded(reason: LostLandUnguarded, reader: Reader) -> Report:
    enemy = name_of(reader.view, reason.other)
    return Report(f"Retake hex {reason.place}: no stronger troops of {enemy} have been seen by it")


@words
def _stance_wanted(reason: StanceWanted, reader: Reader) -> Report:
    if reason.stance is ForceStance.ENGAGE:
        return Report("Keep the field: the army is a match for any invader")
    return Report("Keep to the walls: the army is no match for the enemy")


@words
def _invader_beatable(reason: InvaderBeatable, reader: Reader) -> Report:
    enemy = name_of(reader.view, reason.other)
    return Report(f"Drive out {enemy}: the chance to win is at least {percent(reason.chance)}")


@words
def _campaign_over(reason: CampaignOver, reader: Reader) -> Report:
    cause = "the season for war is over" if reason.by_the_season else "nothing in reach can be won"
    return Report(f"Bring the army home: {cause}")


@words
def _land_to_plunder(reason: LandToPlunder, reader: Reader) -> Report:
    return Report("Plunder: the land is newly taken, and the army must be paid")


@words
def _vassal_wanted(reason: VassalWanted, reader: Reader) -> Report:
    return Report(f"Spare {name_of(reader.view, reason.other)}: a vassal pays, and governs itself")


@words
def _ally_in_need(reason: AllyInNeed, reader: Reader) -> Report:
    return Report(
        f"Join the war: a refusal ends the alliance with {name_of(reader.view, reason.other)}"
    )


@words
def _peace_wanted(reason: PeaceWanted, reader: Reader) -> Report:
    cause = "it is losing" if reason.losing else "it has had enough of this war"
    return Report(f"Offer {name_of(reader.view, reason.other)} peace: {cause}")


@words
def _land_lies_free(reason: LandLiesFree, reader: Reader) -> Report:
    cause = "it lies cleared and unclaimed"
    if reason.rival:
        cause = f"it is unclaimed, and {name_of(reader.view, reason.rival)} may settle it first"
    return Report(f"Settle {reason.region.name}: {cause}")


@words
def _court_unwatched(reason: CourtUnwatched, reader: Reader) -> Report:
    return Report(f"Spy on {name_of(reader.view, reason.other)}: it has no agent there")
