"""How a ruler sizes up the domains around it, from the map and its own sightings."""

from collections.abc import Iterable

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH, SEASON, YEAR, Season, season_of
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.demands import TributeOffer
from demesne_rules.realm.diplomacy.relations import enemies_of, friends_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex, hexes_near, hexes_of, home_of, people_in
from demesne_rules.realm.military.combat.sides import side_of
from demesne_rules.realm.military.forces import Force, forces_of
from demesne_rules.realm.military.sightings.sightings import sightings_of
from demesne_rules.realm.military.sightings.spying import dossier_on
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.moves import Counsel, Motive, once
from demesne_rules.realm.npc.purse import income
from demesne_rules.realm.npc.rivals.memory import recalled
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables
from demesne_rules.realm.npc.surveys import own_land
from demesne_rules.realm.settings import CampaignSettings

_RADII = 5, 10, 20


def is_council(counsel: Counsel) -> bool:
    """It advises a player, who may ask at any time, and whose diplomacy is their own."""
    return bool(counsel.domain.players)


def is_due(counsel: Counsel, motive: Motive, *seasons: Season) -> bool:
    """A ruler looks into its ambitions as a month begins, in their seasons if they have any."""
    if motive not in counsel.weights:
        return False
    week = counsel.view.week
    in_season = not seasons or season_of(week) in seasons
    timely = is_council(counsel) or (week % MONTH == 0 and in_season)
    return timely and bool(own_land(counsel))


def is_due_each_season(counsel: Counsel, motive: Motive) -> bool:
    return (is_council(counsel) or counsel.view.week % SEASON == 0) and is_due(counsel, motive)


@once
def is_threatened(counsel: Counsel) -> bool:
    own = counsel.domain.id
    demands = (offer for _, offer in counsel.decisions(TributeOffer) if offer.payment.payer == own)
    wronged = recalls(counsel, Act.DEMAND) or recalls(counsel, Act.ATTACK)
    return wronged or any(demands) or bool(dangers(counsel))


def idle_coin(counsel: Counsel) -> int:
    view, own = counsel.view, counsel.domain.id
    months = view.tables(RivalTables).hoard_months.get(counsel.temperament, 0)
    savings = income(counsel) * months
    return max(0, view.get(Treasury, own).cash - savings)


def recalls(counsel: Counsel, act: Act, other: DomainId | None = None) -> bool:
    return recalled(counsel.view, counsel.domain.id, act, other) is not None


def feelings(counsel: Counsel, other: DomainId) -> dict[Motive, int]:
    """How its memory bears on doing that domain a kindness."""
    regard = counsel.regard.get(other, 0)
    return {Motive.GRATITUDE: max(0, regard), Motive.GRUDGE: min(0, regard)}


@once
def neighbours_of(counsel: Counsel) -> list[Domain]:
    return nearest_domains(counsel.view, counsel.domain.id)


def nearest_domains(view: World, own: DomainId, count: int = 0) -> list[Domain]:
    """The nearest first."""
    home, count = home_of(view, own), count or view.tables(RivalTables).neighbours
    others = [other.id for other in view.all(Domain) if other.id != own]
    # Measuring the way to every hex of every domain would cost the square of their number.
    for radius in _RADII if len(others) > count else ():
        if len(steps := _steps_to_holders(home, hexes_near(view, home, radius))) >= count:
            break
    else:
        steps = _steps_to_holders(home, (h for other in others for h in hexes_of(view, other)))
    return [view.get(Domain, key) for key in sorted(sorted(steps), key=steps.__getitem__)[:count]]


def _steps_to_holders(home: Hex, hexes: Iterable[Hex]) -> dict[DomainId, int]:
    centre, steps = home.place, dict[DomainId, int]()
    for hex_ in hexes:
        if hex_.holder and hex_.holder != home.holder:
            away = centre.steps_to(hex_.place)
            steps[hex_.holder] = min(away, steps.get(hex_.holder, away))
    return steps


def worth_courting(counsel: Counsel) -> list[Domain]:
    """Nobody, if it has sent such an envoy in the last month."""
    view, own = counsel.view, counsel.domain.id
    others = [] if is_council(counsel) else neighbours_of(counsel)
    envoys = {each.id: recalled(view, own, Act.COURTED, each.id) for each in others}
    if any(sent and view.week - sent.week < MONTH for sent in envoys.values()):
        return []
    return [each for each in others if not envoys[each.id]]


def in_reach(view: World, start: Hex, goal: Hex) -> bool:
    miles = start.place.steps_to(goal.place) * view.one(CampaignSettings).hex_miles
    return miles <= view.tables(RivalTables).reach_miles


def strength_of(view: World, forces: Iterable[Force]) -> int:
    armed = [force for force in forces if force.troops]
    return int(side_of(view, armed).strength) if armed else 0


@once
def own_strength(counsel: Counsel) -> int:
    return strength_of(counsel.view, forces_of(counsel.view, counsel.domain.id))


def scaled_to(counsel: Counsel, other: DomainId, own_figure: int) -> int:
    """What the figure would be for their land, if that were like its own."""
    return own_figure * len(hexes_of(counsel.view, other)) // max(1, len(own_land(counsel)))


@once
def sighted_strength(counsel: Counsel, other: DomainId) -> int:
    return strength_of(counsel.view, _sighted(counsel, other))


def sighted_near(counsel: Counsel, other: DomainId, hex_: Hex) -> int:
    """The strength of theirs that was last seen in the hex or beside it."""
    near = {each.id for each in hexes_near(counsel.view, hex_, 1)}
    return strength_of(counsel.view, (f for f in _sighted(counsel, other) if f.hex in near))


def _sighted(counsel: Counsel, other: DomainId) -> Iterable[Force]:
    view = counsel.view
    return (
        Force(id=each.key, domain=other, name="Sighted", hex=each.hex, units=each.units)
        for each in sightings_of(view, counsel.domain.id)
        if each.banner == other and view.week - each.week < YEAR
    )


def supposed_strength(counsel: Counsel, other: DomainId) -> int:
    """An agent's count is trusted. Scouts may have missed some, so theirs only raises a guess."""
    seen = sighted_strength(counsel, other)
    if counted_treasury(counsel, other) is not None:
        return seen
    people = scaled_to(counsel, other, people_in(own_land(counsel)))
    return max(seen, people // counsel.view.tables(RivalTables).people_a_soldier)


def counted_treasury(counsel: Counsel, other: DomainId) -> int | None:
    """By an agent who is still in place."""
    dossier = dossier_on(counsel.view, counsel.domain.id, other)
    return dossier.treasury if dossier.agent else None


def overwhelms(view: World, one: int, other: int) -> bool:
    return one > 0 and 100 * one >= other * view.tables(RivalTables).easy_percent


def has_a_feud(counsel: Counsel, other: DomainId) -> bool:
    return -counsel.regard.get(other, 0) >= counsel.view.tables(RivalTables).feud


def strength_to_face(counsel: Counsel, other: DomainId) -> int:
    """Its share of their strength, if they have other enemies to fight.

    A tyrant's neighbours count as such, since each can guess that the others are arming too.
    """
    view = counsel.view
    others = set(enemies_of(view, other))
    if recalls(counsel, Act.TYRANNY, other) and hexes_of(view, other):
        others |= {each.id for each in nearest_domains(view, other) if each.overlord != other}
    return supposed_strength(counsel, other) // len(others | {counsel.domain.id})


def dreads(counsel: Counsel, other: DomainId) -> bool:
    """A tyrant, or a conqueror who is still at war."""
    is_conquering = recalls(counsel, Act.MENACE, other) and bool(enemies_of(counsel.view, other))
    return is_conquering or recalls(counsel, Act.TYRANNY, other)


def dares(counsel: Counsel, other: DomainId, own: int, theirs: int) -> bool:
    is_driven = has_a_feud(counsel, other) or dreads(counsel, other)
    return outmatches(counsel.view, own, theirs) or (is_driven and own > theirs)


@once
def dangers(counsel: Counsel) -> list[DomainId]:
    """Its enemies, those whom it dreads, and any feud that it would settle by arms."""
    view, own = counsel.view, counsel.domain.id
    ill_thought_of = (DomainId(other) for other, regard in counsel.regard.items() if regard < 0)
    dreaded = [
        other
        for other in ill_thought_of
        if dreads(counsel, other)
        or (has_a_feud(counsel, other) and Motive.CONQUEST in counsel.weights)
        if not recalls(counsel, Act.PEACE, other)
    ]
    friends = friends_of(view, own) if dreaded else set()
    return [*dict.fromkeys([*enemies_of(view, own), *(d for d in dreaded if d not in friends)])]


def outmatches(view: World, one: int, other: int) -> bool:
    return one > 0 and 100 * one >= other * view.tables(RivalTables).edge_percent
