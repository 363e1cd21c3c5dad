"""What can be looked up: the nations, and the DM's overview."""

from demesne_rules.core.audience import DomainId
from demesne_rules.core.domains import name_of
from demesne_rules.core.reports import Line, Report, Section
from demesne_rules.core.world import World
from demesne_rules.mandate.agendas import Round, agenda_of, closing_date, sabotage_of
from demesne_rules.mandate.nations import Nation, Profile, in_background
from demesne_rules.mandate.queueing import omen_lines
from demesne_rules.mandate.relations import Bond, Route, Tie
from demesne_rules.mandate.rounds import initiative_lines
from demesne_rules.mandate.settings import MandateSettings


def profile_line(world: World, profile: Profile) -> Line:
    facts = [
        f"speaks {', '.join(profile.tongues)}",
        f"{'on the coast' if profile.coastal else 'inland'}, in {profile.realm}",
        "supernatural" * profile.supernatural,
        "in the background" * in_background(world, profile.domain),
    ]
    size = f"Magnitude {profile.magnitude}"
    return Line(name_of(world, profile.domain), size, "; ".join(filter(None, facts)))


def _round_text(world: World) -> str:
    world.require("mandate")
    if not world.all(Profile):
        return "There are no nations yet. Make one with /mandate create."
    span, closing = world.one(MandateSettings).round, closing_date(world)
    return f"Round {world.one(Round).number} covers a {span}, and closes on {closing}."


def world_report(view: World) -> Report:
    def both(*ends: DomainId) -> str:
        return " and ".join(name_of(view, end) for end in ends)

    sections = [
        Section("Nations", [profile_line(view, profile) for profile in view.all(Profile)]),
        Section("Wars", [Line(both(b.maker, b.other)) for b in view.where(Bond, "tie", Tie.WAR)]),
        Section("Routes", [Line(both(*route.ends), route.way) for route in view.all(Route)]),
    ]
    return Report("The nations", _round_text(view), initiative_lines(view), sections)


def overview(world: World) -> Report:
    """Every queue and Event, for the DM."""
    sections = []
    for nation in world.all(Nation):
        plans, sabotage = agenda_of(world, nation.domain).plans, sabotage_of(world, nation.domain)
        lines = [Line("Limit", str(nation.limit), f"Willpower {nation.willpower}")]
        lines += [Line(f"Action {n}", plan.title(world)) for n, plan in enumerate(plans, 1)]
        lines += [Line(f"Action {slot} will be wasted") for slot in sabotage.wasted]
        lines += [Line("Sabotage", f"−{sabotage.penalty}")] * bool(sabotage.penalty)
        sections.append(Section(name_of(world, nation.domain), lines + omen_lines(world, nation)))
    return Report("The round so far", _round_text(world), sections=sections)
