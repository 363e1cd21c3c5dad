"""The land within a force's reach, and word to those who suffer there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from demesne_rules.engine.audience import DM, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of, realm_of
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.hexes import Hex, Region, holder_of
from demesne_rules.realm.military.forces import Force, at_home, forces_of, one_force
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.views.military.roster import banner
from demesne_rules.systems.liege.news import say
from demesne_rules.systems.liege.pacts.pacts import pacts_between
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import Deed, LiegeTables
from demesne_rules.systems.liege.unrest.security import burden, toll_of

# The topic of the wording, the title, and the verb.
_NEWS = {
    "forage": ("foraged", "Foragers in {}", "foraged"),
    "recruit": ("pressed", "Recruiters in {}", "recruited from"),
    "torch": ("torched", "Fire in {}", "torched"),
}


def chosen_force(world: World, domain: DomainId, name: str | None) -> Force:
    """The force that forages or burns. Several that stand together count as one."""
    armed = [force for force in forces_of(world, domain) if force.troops]
    together = name is None and len({force.hex for force in armed}) == 1
    force = armed[0] if together else one_force(world, domain, name)
    if not force.troops:
        raise Refusal(f"{force.name} is only wagons. Give it troops with /force merge.")
    return force


def reach_in_miles(world: World, force: Force) -> int:
    tables = world.tables(LiegeTables)
    return tables.forage_miles_with_horse if force.horse else tables.forage_miles


def _reach(world: World, force: Force) -> int:
    return reach_in_miles(world, force) // world.one(CampaignSettings).hex_miles


def farms_in_reach(world: World, force: Force, *, over_border: bool) -> list[Hex]:
    """Peopled hexes that its ruler knows of. From home, a force keeps to its own side unasked."""
    places = read_place(force.hex).within(_reach(world, force))
    stays_in = at_home(world, force) and not over_border
    return [
        hex_
        for place in places
        if (hex_ := world.find(Hex, place.id)) and hex_.people
        if hex_.id == force.hex or hex_.known_to(court(force.domain))
        if hex_.holder == force.domain or not stays_in
    ]


def regions_touched(world: World, hexes: Sequence[Hex]) -> list[Region]:
    return [world.get(Region, key) for key in dict.fromkeys(hex_.region for hex_ in hexes)]


def recognises(world: World, victim: DomainId, force: Force) -> bool:
    """Whether the victim learns whose troops they were."""
    here = read_place(force.hex)
    seen = any(
        here.steps_to(read_place(own.hex)) <= _reach(world, own) for own in forces_of(world, victim)
    )
    setting = world.one(LiegeSettings).name_raiders
    return setting == "always" or (setting == "seen" and seen)


def culprits(world: World, victim: DomainId, force: Force) -> str:
    return banner(world, force.domain if recognises(world, victim, force) else None)


def _victims(domain: DomainId, hexes: Sequence[Hex]) -> list[DomainId]:
    return [each for each in dict.fromkeys(h.holder for h in hexes) if each and each != domain]


def consequences(
    world: World, domain: DomainId, hexes: Sequence[Hex], deed: Deed, *, paid: bool = False
) -> Iterator[Line]:
    """For a warning. It reads the court's view, so that asking and backing out tells nothing."""
    view = world.seen_by(court(domain))
    penalty = world.tables(LiegeTables).burdens[deed].penalty
    roll = f"−{penalty} on fall's population roll" + ", once a year" * (deed == "torch")
    for region in regions_touched(world, hexes):
        toll = toll_of(view, region, domain, deed, paid=paid)
        yield Line(region.name, f"+{toll.unrest} unrest" if toll.unrest else "no unrest", roll)
    for victim in _victims(domain, hexes):
        name = name_of(world, victim)
        yield Line(f"{name} will hear of it, and may learn that it was you.")
        if victim in realm_of(world, domain):
            yield Line(f"{name} is of your own realm.")
        for pact in pacts_between(world, domain, victim):
            yield Line(f"This goes against your {pact.kind} with {name}.")


def lay_burdens(
    game: Game,
    domain: DomainId,
    force: Force | None,
    hexes: Sequence[Hex],
    deed: Deed,
    *,
    paid: bool = False,
) -> list[Line]:
    """Count the deed once for each region, and tell its victims. Returns the doer's lines."""
    own: list[Line] = []
    told: dict[DomainId, list[Line]] = defaultdict(list)
    where: dict[DomainId, list[str]] = defaultdict(list)
    for region in regions_touched(game, hexes):
        toll = toll_of(game, region, domain, deed, paid=paid)
        lines = burden(game, region, deed, toll)
        holder = holder_of(game, region)
        if holder == domain:
            own += lines
        else:
            added = f"+{toll.unrest}" if toll.unrest else "no more"
            own.append(Line(f"Unrest in {region.name}", added, toll.why * paid))
            if holder:
                told[holder] += lines
        struck = [game.get(Hex, region.seat), *(h for h in hexes if h.region == region.id)]
        for victim in _victims(domain, struck):
            where[victim].append(region.name)

    topic, title, verb = _NEWS[deed]
    trespassed = _victims(domain, hexes)
    for victim, names in where.items():
        if victim in trespassed and force is not None:
            text = say(game, topic, who=culprits(game, victim, force), region=listed(names))
            text += " They paid for what they took." * paid
            _report_bad_faith(game, domain, victim, f"{verb} {listed(names)}")
        else:
            text = f"A part of {listed(names)} that is not yours has been {verb}."
        game.tell(
            court(victim), Report(title.format(listed(names)), text, told[victim], tone="bad")
        )
    return own


def _report_bad_faith(game: Game, domain: DomainId, victim: DomainId, deed: str) -> None:
    if pacts := pacts_between(game, domain, victim):
        doer, other = name_of(game, domain), name_of(game, victim)
        lines = [Line(pact.kind.capitalize(), pact.standing) for pact in pacts]
        game.tell(
            DM, Report("Bad faith", f"{doer} has {deed}, despite its pact with {other}.", lines)
        )
