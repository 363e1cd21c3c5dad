"""The Hazard Die that each fort, and each fort's site beyond all Influence, rolls every Span."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.phrases import deal
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import FortKind
from demesne_rules.realm.signals import FortThreatened
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.holdings.building.progress import tick
from demesne_rules.systems.holdings.building.projects import clocks_of, drivers_of
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, forts_of, own_fort
from demesne_rules.systems.holdings.forts.garrisons import penalty_of
from demesne_rules.systems.holdings.forts.maintenance import exhaust
from demesne_rules.systems.holdings.forts.retirees import is_retired
from demesne_rules.systems.holdings.hazards.crises import propose_crisis
from demesne_rules.systems.holdings.hazards.prompts import draw_scene
from demesne_rules.systems.holdings.hazards.threats import roll_threat
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.holdings.tables import HoldingsTables


def roll_hazards(game: Game) -> None:
    settings = game.one(HoldingsSettings)
    spans, weeks_over = divmod(game.week + 1, settings.span_weeks)
    if weeks_over:
        return
    for domain in (holding.domain for holding in game.all(Holding)):
        if is_retired(game, domain):
            continue
        posts = _posts(game, domain)
        if game.get(Domain, domain).players or settings.unruled_domains:
            _roll_for(game, domain, posts)
        if settings.steady_spans and spans % settings.steady_spans == 0:
            tick(game, domain, sorted({key for keys in posts.values() for key in keys}))


def roll_hazard_at(game: Game, fort: Fort) -> str:
    """One fort's die, out of turn. Returns the row that it read."""
    return _roll_for(game, fort.domain, {fort.hex: _posts(game, fort.domain)[fort.hex]})[0]


def _posts(game: Game, domain: DomainId) -> dict[HexId, list[str]]:
    """Each hex that rolls a die, with the ids of the projects that its Locality advances."""
    posts: dict[HexId, list[str]] = {fort.hex: [] for fort in forts_of(game, domain)}
    for project in clocks_of(game, domain):
        forts = drivers_of(game, domain, project.hex)
        for fort in forts:
            posts[fort.hex].append(project.id)
        if not forts and isinstance(project.terms.work, FortKind):
            posts[project.hex] = [project.id]
    return posts


def _roll_for(game: Game, domain: DomainId, posts: dict[HexId, list[str]]) -> list[str]:
    tables, reported, read = game.tables(HoldingsTables), False, []
    for at, projects in posts.items():
        fort = own_fort(game, domain, at)
        penalty = penalty_of(game, fort) if fort else tables.worst_penalty
        row, roll = game.roll_on(tables.hazard, at, dice=f"{tables.hazard.dice}{-penalty or ''}")
        read.append(row.id)
        # Nothing is said of a quiet Span, or silence would betray what lies on the DM's desk.
        match row.id:
            case "threat" if fort and game.has_rules_for(Subject.WILDERNESS):
                if not reported:
                    game.signal(FortThreatened(domain, draw_scene(game, domain, at)[0].id))
                reported = True
            case "threat":
                propose(game, roll_threat(game, domain, at, (roll,)))
            case "exhaustion" if fort:
                game.tell(court(domain), exhaust(game, fort, roll))
            case "expiration" if fort:
                propose_crisis(game, fort, roll)
            case "locality" if not game.one(HoldingsSettings).steady_spans:
                tick(game, domain, projects, roll)
            case "clue":
                _discover(game, domain, at, roll)
    return read


class Discovered(DomainFact):
    title: str
    story: str


def _discover(game: Game, domain: DomainId, at: HexId, roll: Roll) -> None:
    prompts = game.tables(HoldingsTables).discoveries
    prompt = deal(game, court(domain), prompts, "holdings.discovery")
    site, slots = draw_scene(game, domain, at)
    story = prompt.text.format(**slots)
    game.tell(court(domain), Discovered(domain, prompt.title, story, place=site.id, rolls=[roll]))
    game.log(domain, f"A discovery. {story}")
