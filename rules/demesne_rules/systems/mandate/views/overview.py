"""What can be looked up: the nations, and the DM's overview."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import wars
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.rulebook import notes
from demesne_rules.systems.mandate import ways_out
from demesne_rules.systems.mandate.nations.nations import (
    NO_NATIONS,
    Nation,
    Profile,
    in_background,
    whereabouts,
)
from demesne_rules.systems.mandate.nations.relations import Route
from demesne_rules.systems.mandate.rounds.agendas import Round, agenda_of, closing_date, sabotage_of
from demesne_rules.systems.mandate.settings import MandateSettings
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.rounds.queue import event_lines, particulars
from demesne_rules.systems.mandate.views.rounds.rounds import initiative_lines


def _profile_line(world: World, profile: Profile) -> Line:
    """It leaves out what holds for every nation until the DM says otherwise."""
    usual = whereabouts(Profile(domain=profile.domain, magnitude=0))
    facts = notes(
        world.tables(MandateTables).scales[profile.magnitude].name,
        *(fact for fact in whereabouts(profile) if fact not in usual),
        "" if profile.size is None else f"Size {profile.size}",
        "in the background" if in_background(world, profile.domain) else "",
    )
    return Line(name_of(world, profile.domain), f"Magnitude {profile.magnitude}", facts)


def _round_text(world: World) -> str:
    world.require("mandate")
    if not world.all(Profile):
        return f"{NO_NATIONS} {ways_out.CREATE}"
    span, closing = world.one(MandateSettings).round, closing_date(world)
    return f"Round {world.one(Round).number} covers a {span}, and closes on {closing}."


def world_report(view: World) -> Report:
    def both(*ends: DomainId) -> str:
        return " and ".join(name_of(view, end) for end in ends)

    sections = [
        Section("Nations", [_profile_line(view, profile) for profile in view.all(Profile)]),
        Section("Wars", [Line(both(*sides)) for sides in wars(view)]),
        Section("Routes", [Line(both(*route.ends), route.way) for route in view.all(Route)]),
    ]
    order = [each for each in view.one(Round).order if view.find(Profile, each)]
    return Report("The nations", _round_text(view), initiative_lines(view, order), sections)


def overview(world: World) -> Report:
    """Every queue and Event, for the DM."""
    sections, resting = [], []
    for nation in world.all(Nation):
        name, lines = name_of(world, nation.domain), _agenda_lines(world, nation)
        state = f"Limit {nation.limit}, Willpower {nation.willpower}"
        if lines or not in_background(world, nation.domain):
            sections.append(Section(f"{name} · {state}", lines or [Line("Nothing is queued.")]))
        else:
            resting.append(Line(name, working=state))
    sections.append(Section("In the background, with nothing queued", resting))
    return Report("The round so far", _round_text(world), sections=sections)


def _agenda_lines(world: World, nation: Nation) -> list[Line]:
    plans, sabotage = agenda_of(world, nation.domain).plans, sabotage_of(world, nation.domain)
    lines = []
    for place, plan in enumerate(plans, 1):
        lines += [Line(f"Action {place}", plan.title(world)), *particulars(plan)]
    lines += [Line(f"Action {n} will be wasted, unless it is the last") for n in sabotage.wasted]
    if sabotage.penalty:
        lines.append(Line("Sabotage", f"−{sabotage.penalty}"))
    return [*lines, *event_lines(world, nation)]
