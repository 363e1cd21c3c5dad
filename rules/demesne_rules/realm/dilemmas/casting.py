"""Finding the neighbours and the region that a card needs."""

from collections.abc import Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.money import GP
from demesne_rules.engine.world import World
from demesne_rules.realm.dilemmas.tables import Card, DilemmaTables, Ground, Party
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.incidents.free_orders import TALLIES
from demesne_rules.realm.land.hexes import (
    FAMILY,
    Hex,
    Region,
    families_in,
    families_of,
    hexes_in,
    hexes_of,
    holder_of,
    home_of,
    people_in,
    regions_of,
)
from demesne_rules.realm.land.settling import can_be_settled, holders_beside
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.rivals.memory import regard_of
from demesne_rules.realm.npc.rivals.neighbours import nearest_domains
from demesne_rules.realm.npc.rivals.tables import RivalTables
from demesne_rules.realm.npc.temperaments import has_ambitions
from demesne_rules.realm.projects.works import works_by_region
from demesne_rules.realm.subjects import Subject


class Cast(NamedTuple):
    region: Region
    holder: DomainId
    parties: tuple[DomainId, ...]


class Neighbourhood:
    """A domain and the rivals around it."""

    def __init__(self, world: World, domain: DomainId) -> None:
        self._world, self._domain = world, domain
        view = world.seen_by(court(domain))
        least = len(hexes_of(view, domain)) * world.tables(DilemmaTables).least_size_percent
        self._peopled_of: dict[DomainId, list[Region]] = {}
        self._regard = {
            other.id: regard_of(world, other.id).get(domain, 0)
            for other in nearest_domains(view, domain)
            if has_ambitions(world, other.id) and not are_enemies(world, domain, other.id)
            if 100 * len(hexes_of(view, other.id)) >= least
        }

    def casts(self, card: Card) -> list[Cast]:
        if not self._has_rules_for(card):
            return []
        return [
            Cast(region, parties[0] if card.ground is Ground.THEIRS else self._domain, parties)
            for parties in self._parties(card)
            for region in self._regions(card, parties)
            if card.party is Party.FOE or self._can_afford(card, region)
        ]

    def _can_afford(self, card: Card, region: Region) -> bool:
        """Every way, or the choice would be made already."""
        world, own = self._world, self._domain
        families = families_of(world, own)
        local = people_in(hexes_in(world, region, holder_of(world, region))) // FAMILY
        dearest = max(-way.coin * families - way.local_coin * local for way in card.ways)
        return dearest * GP <= world.get(Treasury, own).spendable

    def _has_rules_for(self, card: Card) -> bool:
        """Without its cost or its reward, it would be no choice."""
        world, scored = self._world, "confidence" in dict(self._world.provided(TALLIES))
        return not any(
            (terms.unrest and not world.has_rules_for(Subject.UNREST))
            or (terms.confidence and not scored)
            or (terms.land and not can_be_settled(world))
            for terms in card.outcomes
        )

    def _parties(self, card: Card) -> list[tuple[DomainId, ...]]:
        if card.party is Party.NOBODY:
            return [()]
        tables, regard = self._world.tables(RivalTables), self._regard
        # One who is in a feud could hardly think worse of them, so a slight would cost nothing.
        others = thirds = [each for each in regard if -regard[each] < tables.feud]
        if card.party is Party.FOE:
            others = [each for each in regard if -regard[each] >= tables.grievance]
        elif card.party is Party.FRIEND:
            others = [each for each in regard if regard[each] >= tables.friendship]
        pairs = [(one, third) for one in others for third in thirds if third != one]
        if card.party is Party.AT_WAR:
            return [pair for pair in pairs if are_enemies(self._world, *pair)]
        return [*pairs] if card.has_third else [(one,) for one in others]

    def _regions(self, card: Card, parties: Sequence[DomainId]) -> list[Region]:
        world, own = self._world, self._domain
        holder = parties[0] if card.ground is Ground.THEIRS else own
        regions = self._suiting(card, holder)
        if card.ground is Ground.HOME:
            # The lesser half would make the stakes trifling.
            regions.sort(key=lambda each: -families_in(world, each, own))
            return regions[: (len(regions) + 1) // 2]
        across = own if card.ground is Ground.THEIRS else parties[0]
        if any(terms.land for terms in card.outcomes):
            regions = [each for each in regions if across in holders_beside(world, each)]
        capital = home_of(world, across).place
        regions.sort(key=lambda each: capital.steps_to(world.get(Hex, each.seat).place))
        return regions[:1]

    def _peopled(self, holder: DomainId) -> list[Region]:
        """Those that it holds in peace, and that everyone can see."""
        world = self._world
        return [
            region
            for region in regions_of(world, holder)
            if holder_of(world, region) == holder
            and families_in(world, region, holder)
            and not region.rebels
            and not any(hex_.hidden for hex_ in hexes_in(world, region))
        ]

    def _suiting(self, card: Card, holder: DomainId) -> list[Region]:
        world, tables = self._world, self._world.tables(DilemmaTables)
        if holder not in self._peopled_of:
            self._peopled_of[holder] = self._peopled(holder)
        regions = [*self._peopled_of[holder]]
        if card.work:
            built = works_by_region(world, holder)
            regions = [each for each in regions if card.work in built.get(each.id, ())]
        if any(terms.resource for terms in card.outcomes):
            regions = [each for each in regions if len(each.resources) < tables.most_resources]
        if any(terms.land for terms in card.outcomes):
            if len(regions_of(world, holder)) <= tables.fewest_regions:
                return []
            capital = home_of(world, holder).region
            regions = [each for each in regions if each.id != capital]
        return regions
