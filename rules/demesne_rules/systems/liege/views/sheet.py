"""This system's figures, as the domain sheet and the DM's look at a region set them out."""

from collections.abc import Iterator

from demesne_rules.engine.audience import Actor
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import some
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.candidates import Group
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex, holder_of
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.views.figures.figure import OFF_THE_SHEET, Part
from demesne_rules.systems.liege.dm.refereeing import region_meant
from demesne_rules.systems.liege.foraging.scars import Scar
from demesne_rules.systems.liege.policy import Policy
from demesne_rules.systems.liege.unrest.security import insecurity
from demesne_rules.systems.liege.unrest.suppression import regions_in_revolt
from demesne_rules.systems.liege.views.figures import (
    food_figure,
    region_figure,
    region_figures,
    scar_figure,
)
from demesne_rules.systems.liege.views.pacts import pact_figures
from demesne_rules.systems.liege.views.policy import law_figures
from demesne_rules.systems.liege.views.regions import abridged


def briefing(view: World, domain: Domain, group: Group | None) -> Iterator[Line]:
    if group in (None, Group.ARMY) and (risen := regions_in_revolt(view, domain.id)):
        yield Line("In revolt", some([region.name for region in risen]))


def sheet(world: World, domain: Domain) -> Iterator[Part]:
    own = domain.id
    yield Part("Countryside", region_figures(world, own))
    yield from _scars(world, sorted(world.where(Scar, "witness", own), key=lambda scar: scar.hex))
    yield Part("In the field", (food_figure(world, force) for force in forces_of(world, own)))
    if policy := world.find(Policy, own):
        words = [Line(policy.law.text)] if policy.law.text else []
        yield Part("Policy", [*words, *law_figures(world, policy.law)])
    yield Part("Pacts", pact_figures(world, own))


def _scars(world: World, scars: list[Scar]) -> Iterator[Part]:
    shown = abridged([s for s in scars if (s.torched or s.forages) and world.find(Hex, s.hex)])
    yield Part("Until spring", (scar_figure(world, s) if isinstance(s, Scar) else s for s in shown))
    yield Part(OFF_THE_SHEET, (scar_figure(world, scar) for scar in scars if scar not in shown))


def region_report(world: World, actor: Actor, name: str) -> Report:
    actor.must_be_dm()
    world.require("liege")
    region = region_meant(world, name)
    lines = [region_figure(world, region).line, Line("Rebels", f"{region.rebels:,}")]
    if holder := holder_of(world, region):
        cause = insecurity(world, region, holder)
        lines.append(Line("Held securely", "no" if cause else "yes", cause))
    return Report(f"The countryside of {region.name}", lines=lines)
