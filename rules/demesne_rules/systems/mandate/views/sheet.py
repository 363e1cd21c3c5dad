"""A nation's sheet."""

from collections.abc import Iterable, Iterator

from demesne_rules.engine.audience import court
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import Footing, allies_of, enemies_of
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.systems.mandate.actions.consent import consents_of
from demesne_rules.systems.mandate.leaders.leaders import leaders_of
from demesne_rules.systems.mandate.nations.backgrounds import Patronage, clients_of, patron_dots
from demesne_rules.systems.mandate.nations.nations import (
    BREAKING_POINT,
    Nation,
    Pool,
    Timed,
    magnitude,
    sheet_of,
)
from demesne_rules.systems.mandate.nations.relations import Spies, bonds_of, treaties
from demesne_rules.systems.mandate.nations.traits import (
    ABILITIES,
    ARSENAL,
    ATTRIBUTES,
    BACKGROUNDS,
    PATRON,
    VIRTUES,
    WEALTH,
    Dots,
    background_name,
)
from demesne_rules.systems.mandate.rounds.agendas import Round, cooldowns, queued, slots
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.dossier import dossier_sections
from demesne_rules.systems.mandate.views.leaders import leader_lines

_MOST_TROOP_MIGHT = 4
_MENDING = "Restore Attribute mends it while it is below its base"


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    """The summary on the domain sheet."""
    if nation := view.find(Nation, domain.id):
        hint = Line("/mandate sheet shows the rest.")
        yield Section("Mandate of Heaven", [*_state(view, nation), hint])


def nation_sheet(world: World, domain: Domain) -> Report:
    view = world.seen_by(court(domain.id))
    nation = sheet_of(view, domain)
    leaders = [line for leader in leaders_of(view, domain.id) for line in leader_lines(leader)]
    sections = [
        Section("Traits", list(trait_lines(nation))),
        Section("Backgrounds", list(_backgrounds(view, nation))),
        Section("Unspent bonus points", list(_points(nation))),
        Section("In effect", list(_effects(view, nation))),
        Section("Other nations", list(_relations(view, nation))),
        Section("Leaders", leaders),
        *dossier_sections(view, domain),
    ]
    filled = f"{queued(view, domain.id)} of {counted(slots(view, nation)[0], 'action')}"
    text = f"Round {view.one(Round).number}: {filled} queued. /mandate act queues one."
    return Report(f"Mandate sheet of {domain.name}", text, list(_state(view, nation)), sections)


def scale_line(world: World, size: int) -> Line:
    return Line("Magnitude", str(size), world.tables(MandateTables).scales[size].name)


def _state(view: World, nation: Nation) -> Iterator[Line]:
    yield scale_line(view, magnitude(view, nation.domain))
    yield Line("Willpower", f"{nation.willpower} of {nation.most_willpower}")
    yield Line(
        "Limit", f"{nation.limit} of {BREAKING_POINT}", "Limit Break" if nation.in_break else ""
    )


def _ratings(nation: Nation, traits: Iterable[str]) -> str:
    return ", ".join(f"{trait} {nation.rating(trait)}" for trait in traits)


def trait_lines(nation: Nation) -> Iterator[Line]:
    yield Line("Attributes", _ratings(nation, ATTRIBUTES))
    yield Line("Virtues", _ratings(nation, VIRTUES), f"Flaw: {nation.flaw}")
    skilled = sorted(filter(nation.rating, ABILITIES))
    yield Line(f"Abilities: {_ratings(nation, skilled) or 'none'}")
    bought = [Dots(purchase.trait, 1, purchase.specialty).label for purchase in nation.purchases]
    if bought:
        each = (f"{label} +{bought.count(label)}" for label in dict.fromkeys(bought))
        yield Line(f"Bought with bonus points: {', '.join(each)}")


def _backgrounds(view: World, nation: Nation) -> Iterator[Line]:
    might = min(_MOST_TROOP_MIGHT, nation.base(ARSENAL) - 1)
    notes = {
        ARSENAL: f"its troops have +{might} Might" if might > 0 else "",
        WEALTH: view.tables(MandateTables).living.standards[nation.base(WEALTH)],
    }
    for name in BACKGROUNDS:
        if nation.base(name) or name == WEALTH:
            yield Line(name, background_name(nation.base(name)), notes.get(name, ""))
    if patronage := view.find(Patronage, nation.domain):
        yield Line(PATRON, background_name(patronage.dots), patronage.patron_name(view))


def _points(nation: Nation) -> Iterator[Line]:
    for pool in reversed(Pool):
        figures = {"spent": nation.spent(pool), "lost for now": nation.lost[pool]}
        notes = ", ".join(f"{points} {state}" for state, points in figures.items() if points)
        if notes or nation.unspent[pool] or pool is Pool.INTERNAL:
            yield Line(pool.title(), str(nation.unspent[pool]), notes)


def _wearing(label: str, effect: Timed) -> Line:
    return Line(label, f"+{effect.dots}", f"loses a dot in {counted(effect.timer, 'turn')}")


def _effects(view: World, nation: Nation) -> Iterator[Line]:
    yield from (_wearing(trait, boost) for trait, boost in nation.boosts.items())
    yield from (_wearing(f"{r.ability} ({r.specialty})", r) for r in nation.research)
    yield from (Line(trait, f"−{n}", _MENDING) for trait, n in nation.damage.items() if n)
    if nation.warded:
        yield Line("The next Event is warded off.")
    if nation.stunted:
        yield Line(f"It cannot grow for {counted(nation.stunted, 'turn')}.")
    for action, rounds in cooldowns(view, nation).items():
        yield Line(action, working=f"open again in {counted(rounds, 'round')}")
    yield from (Line("Taboo", action) for action in nation.taboos)
    yield from (Line(f"It is known that: {belief}") for belief in nation.beliefs)


def _relations(view: World, nation: Nation) -> Iterator[Line]:
    def left(timer: int | None) -> str:
        return "" if timer is None else f"{counted(timer, 'turn')} left"

    for enemy in enemies_of(view, nation.domain):
        yield Line(name_of(view, enemy), Footing.WAR)
    bound = (bond.partner_of(nation.domain) for bond in bonds_of(view, nation.domain))
    for partner in dict.fromkeys((*allies_of(view, nation.domain), *bound)):
        for bond in treaties(view, nation.domain, partner):
            yield Line(name_of(view, partner), bond.tie, left(bond.timer))
    for consent in consents_of(view, nation.domain):
        giver, doer = name_of(view, consent.domain), name_of(view, consent.doer)
        yield Line(f"{giver} agrees to {consent.action} by {doer}.")
    for client in clients_of(view, nation.domain):
        dots = background_name(patron_dots(view, client))
        yield Line(name_of(view, client), "client", f"Patron {dots}")
    for spies in view.where(Spies, "domain", nation.domain):
        count = counted(spies.count, "Spy", "Spies")
        yield Line(name_of(view, spies.host), count, left(spies.timer))
    for violation in nation.violations:
        yield Line(name_of(view, violation.partner), "a broken treaty", left(violation.timer))
