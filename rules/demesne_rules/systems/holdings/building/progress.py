"""Clocks ticking, and what a full one leaves on the map."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.phrases import deal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, gain_xp, name_of
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import (
    HAMLET_LIMIT,
    FortKind,
    Hex,
    Settlement,
    Terrain,
    move_people,
)
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.signals import WayBuilt
from demesne_rules.systems.holdings.building.projects import Project, projects_of
from demesne_rules.systems.holdings.forts.forts import Fort, crisis_over, known_hex, place_of
from demesne_rules.systems.holdings.forts.garrisons import garrison_lines, garrison_of
from demesne_rules.systems.holdings.forts.retirees import is_retired
from demesne_rules.systems.holdings.founding import place_fort
from demesne_rules.systems.holdings.settlements.development import market_class
from demesne_rules.systems.holdings.settlements.support import mend_support, take_support
from demesne_rules.systems.holdings.tables import HoldingsTables, RoadKind


def tick(game: Game, projects: list[Project]) -> list[Line]:
    running = [each for each in projects if each.ticks < each.clock and not each.stalled(game)]
    ticked = [game.put(project.with_(ticks=project.ticks + 1)) for project in running]
    return [Line(each.name, f"clock {each.ticks - 1} → {each.progress}") for each in ticked]


def finish_projects(game: Game) -> None:
    _see_to(game, game.all(Project))


def finish_projects_of(game: Game, domain: DomainId) -> None:
    _see_to(game, projects_of(game, domain))


def _see_to(game: Game, projects: list[Project]) -> None:
    """The oldest first, so that of two that would finish on one hex, the first begun has it."""
    keys = sorted(project.id for project in projects if not is_retired(game, project.domain))
    for key in keys:
        # One that finishes may take another's supporters, or its site.
        if project := _still_wanted(game, game.get(Project, key)):
            project = mend_support(game, project)
            if project.ticks >= project.clock and not _held_up(game, project):
                _finish(game, project)
    # A new fort's Influence may take more sites, whose builders should hear of it in this turn.
    game.settle()
    for key in keys:
        if project := game.find(Project, key):
            _still_wanted(game, project)


def _still_wanted(game: Game, project: Project) -> Project | None:
    """The project brought up to date, or None once it has been abandoned."""
    hex_ = game.get(Hex, project.hex)
    if not (why := _overtaken(game, project)):
        return game.put(project.with_(on_free_land=hex_.holder is None))
    game.remove(project)
    title, lines = f"{project.name}: abandoned", []
    if project.on_free_land:
        text = f"{why} All that you paid is returned."
        lines = [move_cash(game, project.domain, project.paid, f"{project.name} abandoned").line()]
    else:
        text = f"{why} What was spent on the work is lost."
    game.tell(court(project.domain), Report(title, text, lines, tone="bad"))
    game.log(project.domain, f"{project.name} was abandoned. {why}")
    return None


def _new_holder(world: World, project: Project) -> str:
    """As the builders' court may know it."""
    site = known_hex(world, project.domain, project.hex)
    return name_of(world, site.holder) if site and site.holder else "Another domain"


def _site_lost(world: World, project: Project) -> bool:
    """Forts and roads may be built on unclaimed land."""
    holder = world.get(Hex, project.hex).holder
    return holder != project.domain and (holder is not None or isinstance(project.work, Settlement))


def _overtaken(world: World, project: Project) -> str:
    hex_, work = world.get(Hex, project.hex), project.work
    if _site_lost(world, project):
        if hex_.holder is None:
            return "The land is not yours."
        return f"{_new_holder(world, project)} has taken hex {hex_.id}."
    if hex_.terrain is Terrain.WATER and not isinstance(work, RoadKind):
        return "The site is under water."
    if isinstance(work, FortKind):
        forts = world.tables(HoldingsTables).forts
        needless = hex_.fort is not None and forts[hex_.fort].price >= forts[work].price
    elif work is Settlement.HAMLET:
        needless = hex_.hamlets >= HAMLET_LIMIT
    elif isinstance(work, Settlement):
        needless = market_class(hex_.settlement) >= market_class(work)
    else:
        needless = hex_.road
    return "The hex has all that it would have built." if needless else ""


def _held_up(world: World, project: Project) -> bool:
    stricken = crisis_over(world, project.domain, project.hex)
    in_crisis = isinstance(project.work, Settlement) and stricken is not None
    return in_crisis or project.lacking > 0 or project.stalled(world)


def _finish(game: Game, project: Project) -> None:
    domain, work, tables = project.domain, project.work, game.tables(HoldingsTables)
    game.remove(project)
    if isinstance(work, FortKind):
        topic, lines = "fort", _raise_fort(game, project, work)
    elif isinstance(work, Settlement):
        topic = "settlement" if project.enlarges else "hamlet"
        lines = _settle(game, project, work)
    else:
        topic, lines = "road", []
        game.put(game.get(Hex, project.hex).with_(road=True))
    xp = gain_xp(game, domain, project.xp, project.name, "1 for each d paid")
    wording = deal(game, court(domain), tables.finished[topic])
    text = wording.format(place=place_of(game.get(Hex, project.hex)))
    game.tell(
        court(domain), Report(f"{project.name}: finished", text, [xp.line(), *lines], tone="good")
    )
    game.log(domain, f"{project.name} was finished, for {project.xp:,} XP.")
    if isinstance(work, RoadKind):
        game.signal(WayBuilt(domain, "bridge" if work is RoadKind.OVER_WATER else "road"))


def _raise_fort(game: Game, project: Project, kind: FortKind) -> list[Line]:
    site = [game.get(Hex, project.hex)]
    people = transfer_land(game, site, project.domain, "A new fort").values()
    place_fort(game, game.get(Hex, project.hex), kind, project.given_name)
    lines = [change.line() for change in people if change.amount]
    fort = game.get(Fort, project.hex)
    short = not garrison_of(game, fort).enough
    return lines + garrison_lines(game, fort) + [Line("Post troops with /fort garrison.")] * short


def _settle(game: Game, project: Project, kind: Settlement) -> list[Line]:
    hex_ = game.get(Hex, project.hex)
    hex_ = hex_.with_(name=project.given_name or hex_.name)
    if project.enlarges:
        game.put(hex_.with_(settlement=kind).with_hamlets(hex_.hamlets))
        take_support(game, project, kind)
        return []
    game.put(hex_.with_hamlets(hex_.hamlets + 1))
    settlers = game.tables(HoldingsTables).hamlet_people
    return [move_people(game, [hex_], settlers, "A new Hamlet")[project.domain].line()]


class Cancel(RulerOrder, tag="holdings-cancel"):
    project: str

    def rule(self, game: Game, domain: Domain) -> str:
        project = named(projects_of(game, domain.id), self.project, f"project of {domain.name}")
        if project.on_free_land and _overtaken(game, project):
            refund, why = project.paid, _overtaken(game, project).removesuffix(".")
        elif _site_lost(game, project):
            refund, why = 0, "the land is not yours"
        elif project.lacking:
            refund, why = project.paid, "all of it, since a neighbour took its support"
        else:
            refund, why = project.paid // 2, f"half of {gp(project.paid)}"
        terms = [Line("Returned", gp(refund), why), Line("XP", "none")]
        game.confirm(
            Report(f"Cancel: {project.name}?", f"Its clock is at {project.progress}.", terms)
        )
        game.remove(project)
        terms.append(move_cash(game, domain.id, refund, f"{project.name} cancelled").line())
        game.tell(court(domain.id), Report(f"{project.name}: cancelled", lines=terms))
        return f"{domain.name} cancelled a project: {project.name}."
