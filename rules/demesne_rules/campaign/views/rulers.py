"""For the DM: who rules each domain, and what one ruler intends."""

from demesne_rules.campaign.advice import intentions
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.wording import Reader
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.standing import is_away
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.rulers import titled_name
from demesne_rules.realm.npc.choosing import counsel_of
from demesne_rules.realm.npc.temperaments import Temperament, in_charge_of
from demesne_rules.realm.views.npc.rivals import memory_section
from demesne_rules.realm.views.npc.rulers import why
from demesne_rules.realm.views.succession import ruler_line

_MOST_SHOWN = 6


def rulers_report(world: World) -> Report:
    lines = [
        Line(d.name, _who(world, d), titled_name(world, d.id))
        for d in world.all(Domain)
        if not d.ended
    ]
    text = "Name a domain to read what its ruler intends, or add a temperament to change it."
    return Report("Who rules each domain", text, lines)


def ruler_report(world: World, domain: Domain) -> Report:
    title = f"The ruler of {domain.name}"
    lines = [ruler_line(world, domain.id), Line("Ruled by", _who(world, domain))]
    if (temperament := in_charge_of(world, domain)) is Temperament.NONE:
        return Report(title, "The bot gives no orders for this domain.", lines)
    lines.append(Line("Left to spend this month", gp(counsel_of(world, domain, temperament).purse)))
    reader = Reader(world, world.week)
    aims = [
        Line(why(advice.move.reason, reader), "", gp(advice.cost) if advice.cost > 0 else "")
        for advice in intentions(world, domain)[:_MOST_SHOWN]
    ]
    section = Section("Intends, best first", aims or [Line("Nothing, as things stand")])
    text = "It acts as the turn ends. Until then you can give its orders yourself, with domain."
    return Report(title, text, lines, [section, memory_section(world, domain.id)])


def _who(world: World, domain: Domain) -> str:
    temperament = in_charge_of(world, domain)
    if not domain.players:
        return "you, by hand" if temperament is Temperament.NONE else f"a {temperament}"
    if not is_away(world, domain.id):
        return "its player"
    stand_in = "standing orders" if temperament is Temperament.NONE else "a caretaker"
    return f"{stand_in}, while its player is away"
