"""What a scenario holds, for the DM to check before a campaign is made of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from demesne_rules.campaign.scenario import DomainEntry, ForceEntry, Scenario
from demesne_rules.campaign.scenario.domains import PARTS
from demesne_rules.campaign.scenario.model import OPENINGS
from demesne_rules.campaign.views.map_import import contents, remarks
from demesne_rules.campaign.views.running import calendar_lines
from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, folded, listed, some
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.plots import Survey
from demesne_rules.realm.diplomacy.entries import RelationEntry, RelationKind
from demesne_rules.realm.diplomacy.tribute import USUAL_MONTHS
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.domains.entries import Entry
from demesne_rules.realm.domains.rulers import bare_name
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.military.forces import Unit, makeup_of
from demesne_rules.realm.projects.works import benefit_of, walls_of
from demesne_rules.realm.settings import CampaignSettings

_MOST_LINES = 40


def scenario_report(scenario: Scenario, survey: Survey, world: World) -> Report:
    lines = [
        Line("Date", world.today.name),
        *calendar_lines(world.calendar),
        *(Line(key.capitalize(), value) for key, value in _of_systems(scenario, OPENINGS)),
        Line("Rules", listed(scenario.systems or ["none"])),
        Line("Miles across a hex", str(world.one(CampaignSettings).hex_miles)),
    ]
    settings = (
        f"{g}.{k} {v}" for g, chosen in scenario.settings.items() for k, v in chosen.items()
    )
    if chosen := some((each for each in settings if ".hex_miles " not in each), _MOST_LINES):
        lines.append(Line("Settings", "", chosen))
    if scenario.house_rules:
        lines.append(Line("It has house rules."))
    sections = [
        *campaign_sections(scenario, world),
        Section("The map", list(contents(survey.plots)) if survey.plots else []),
        Section("Notes", [*_cautions(scenario), *remarks(survey, survey.plots)]),
    ]
    text = "This is what I read. Nothing is made until you confirm."
    return Report(f"Start {scenario.name}?", text, lines, list(map(_cut, sections)))


def _cautions(scenario: Scenario) -> Iterator[Line]:
    if scenario.first_week % MONTH:
        yield Line(
            "This month's income, dues and wages are booked in full at its end, so give each "
            "treasury as it stood when the month began."
        )
    # One person may well hold two seats, or hold one and be heir to another.
    bearers: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for entry in scenario.domains:
        for role, name in (("ruler", entry.ruler), ("heir", entry.heir)):
            if name:
                bare = bare_name(name, entry.name)
                bearers[folded(bare)].append((bare, f"the {role} of {entry.name}"))
    for namesakes in (each for each in bearers.values() if each[1:]):
        seats = some(seat for _, seat in namesakes)
        yield Line(
            f"{namesakes[0][0]} is named as {seats}. If they are not one person, "
            "give them names that players can tell apart."
        )


def campaign_sections(scenario: Scenario, world: World) -> list[Section]:
    domains = scenario.domains
    sections = [
        Section("Domains", [_domain(world, domain) for domain in domains]),
        Section("Forces", [_force(d, force) for d in domains for force in d.forces]),
        Section("Works", [_works(world, domain) for domain in domains if domain.works]),
        Section("Relations", list(map(_relation, scenario.relations))),
    ]
    return [section for section in sections if section.lines]


def _cut(section: Section) -> Section:
    if more := len(section.lines[_MOST_LINES:]):
        return section._replace(lines=[*section.lines[:_MOST_LINES], Line(f"And {more:,} more.")])
    return section


def _domain(world: World, entry: DomainEntry) -> Line:
    land = hexes_of(world, domain_id(entry.name))
    said = {
        "ruled by": entry.ruler,
        "heir": entry.heir,
        "sworn to": entry.overlord,
        "XP": entry.xp,
        "stores": entry.stores,
        "household": entry.household,
        "walls": entry.walls,
        "temperament": entry.temperament,
    }
    parts = [f"{label} {_shown(value)}" for label, value in said.items() if value]
    parts += [f"{key} {value}" for key, value in _of_systems(entry, PARTS)]
    parts += [counted(len(land), "hex"), counted(people_in(land), "person", "people")]
    return Line(entry.name, gp(entry.treasury), " · ".join(parts))


def _of_systems(entry: Entry, parts: Sequence[type[Entry]]) -> Iterator[tuple[str, str]]:
    for key in (key for part in parts for key in part.model_fields):
        if key in entry.model_fields_set and (value := getattr(entry, key)):
            yield key, _shown(value)


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return some(f"{_shown(each)} in {place}" for place, each in value.items())
    if isinstance(value, tuple):
        return f"{len(value):,}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def _force(domain: DomainEntry, force: ForceEntry) -> Line:
    troops = makeup_of([Unit(arm=arm, count=n) for arm, n in force.troops.items() if n])
    parts = [f"in {force.hex}" if force.hex else "at home"]
    if force.supplies:
        parts.append(f"{force.supplies:,} supplies")
    if force.morale is not None:
        parts.append(f"morale {force.morale}")
    return Line(f"{force.name} ({domain.name})", troops, " · ".join(parts))


def _works(world: World, domain: DomainEntry) -> Line:
    built = (f"{work.kind} in {work.hex}" if work.hex else work.kind for work in domain.works)
    kinds = dict.fromkeys(work.kind for work in domain.works)
    idle = some(kind for kind in kinds if not (benefit_of(world, kind) or walls_of(world, kind)))
    return Line(domain.name, some(built), f"no rule gives {idle} an effect" if idle else "")


def _relation(entry: RelationEntry) -> Line:
    one, other = entry.between
    if entry.kind is RelationKind.TRIBUTE:
        months = counted(entry.months or USUAL_MONTHS, "month")
        return Line("Tribute", f"{one} pays {other}", f"{gp(entry.monthly)} a month for {months}")
    link = "against" if entry.kind is RelationKind.WAR else "and"
    return Line(entry.kind.capitalize(), f"{one} {link} {other}", entry.terms[:100])
