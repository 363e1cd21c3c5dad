"""This system's figures: projects, quests, leases, favours, and what lurks in the wild."""

from collections.abc import Iterator
from typing import get_args

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import MONTH, date_name
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import IN_GOLD, MONEY_LIMIT, gp
from demesne_rules.engine.words.forms import blanks, filled
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.words.wording import Reader
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import (
    MOST_WEEKS,
    Dial,
    Figure,
    Fix,
    explained,
    field_dial,
    shifting_dial,
)
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.incidents.at_large import AtLarge, State, at_large, dwellers, uncleared
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.military.forces import levied
from demesne_rules.realm.projects.projects import Project, projects_on
from demesne_rules.realm.views.effects import as_reward
from demesne_rules.realm.views.projects import works_lines
from demesne_rules.systems.encounters.quests.labour import (
    Labour,
    gives_labour,
    labour_given,
    labour_left,
    labour_spent,
)
from demesne_rules.systems.encounters.quests.projects import Weeks
from demesne_rules.systems.encounters.quests.quests import Quest, quests_of
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.visitors.favours import (
    EFFECTS,
    FavourKind,
    Favours,
    favours_of,
)
from demesne_rules.systems.encounters.visitors.leases import Lease


def figures(world: World, domain: Domain) -> Iterator[Figure]:
    own = domain.id
    if gives_labour(world):
        yield _labour(world, own)
    yield from (_project(world, project) for project in projects_on(world, Weeks, own))
    for line in works_lines(world, own):
        yield explained(line, "The projects that have been finished there. They go with the land.")
    for quest in quests_of(world, own):
        yield from _quest(world, quest)
    for lease in world.where(Lease, "domain", own):
        yield from _lease(world, lease)
    yield from (_favours(world, own, kind) for kind in get_args(FavourKind))
    yield from (_watch(world, watch) for watch in at_large(world, State.WATCHED, own))
    for hex_ in uncleared(world, own):
        for band in dwellers(world, hex_.id):
            if band.foe and band.foe.count:
                yield _dwellers(band, band.foe)


def _labour(world: World, domain: DomainId) -> Figure:
    given, rate = labour_given(world, domain), world.tables(EncounterTables).labour
    exempt = ", unless they are in revolt or under arms" * world.plays("liege")
    levies = levied(world, domain)

    def turn(game: Game, fix: Fix) -> None:
        game.put(Labour(domain=domain, month=game.week // MONTH, spent=given - fix.to))

    return Figure(
        "Labour",
        labour_left(world, domain),
        f"Each month every person gives {gp(rate)} of work toward projects{exempt}. "
        "It cannot be saved.",
        [
            Line("Given", gp(given), f"{levies:,} are under arms" * bool(levies)),
            Line("Spent this month", gp(labour_spent(world, domain))),
        ],
        money=True,
        dial=Dial(turn, 0, MONEY_LIMIT),
    )


def _project(world: World, project: Project[Weeks]) -> Figure:
    terms = project.terms
    inputs = [Line("Begun", date_name(terms.begun), f"to take {counted(terms.weeks, 'week')}")]
    if terms.stalled:
        inputs.append(Line("Lost to revolt", counted(terms.stalled, "week")))
    inputs.append(Line("Paid", gp(terms.paid), f"{gp(terms.in_kind)} in kind"))

    def turn(game: Game, fix: Fix) -> None:
        game.put(project.with_terms(weeks=terms.weeks + fix.by))

    return Figure(
        f"Weeks to go for {project.name}",
        terms.last_week + 1 - world.week,
        "A project takes the weeks that were agreed when it began, and any lost to a revolt.",
        [*inputs, Line("Ready at the end of", date_name(terms.last_week))],
        label=project.name,
        dial=Dial(turn, 1, MOST_WEEKS),
    )


def _quest(world: World, quest: Quest) -> Iterator[Figure]:
    yield Figure(
        f"Weeks left for {quest.name}",
        quest.last_week + 1 - world.week,
        "The time was set when you took the quest. One that is reported done waits for the DM.",
        [
            Line("Last week", date_name(quest.last_week)),
            as_reward(Reader(world, world.week), quest.reward),
        ],
        label=quest.name,
        dial=shifting_dial(quest, "last_week"),
    )
    for path, title, _ in blanks(quest.reward):
        if type(value := getattr(quest.reward, path, None)) is not int:
            continue
        money = IN_GOLD in type(quest.reward).model_fields[path].metadata

        def turn(game: Game, fix: Fix, path: str = path, money: bool = money) -> None:
            typed = {path: gp(fix.to) if money else str(fix.to)}
            game.put(quest.with_(reward=filled(quest.reward, typed)))

        name, rule = f"{title} for {quest.name}", "The reward that was offered with the quest."
        yield Figure(name, value, rule, money=money, dial=Dial(turn, 0, MONEY_LIMIT), minor=True)


def _lease(world: World, lease: Lease) -> Iterator[Figure]:
    def set_payments(game: Game, fix: Fix) -> None:
        game.set(Lease, lease.id, lease.with_(payments=fix.to) if fix.to else None)

    yield Figure(
        f"Income a month from {lease.name}",
        lease.monthly,
        "Fixed when it was bought: what the resource then yielded in its region, up to "
        f"{world.one(EncounterSettings).lease_return} times its price in all."
        + " It bears no dues."
        * world.plays("dominion"),
        label=lease.name,
        money=True,
        dial=field_dial(lease, "monthly", 0, MONEY_LIMIT),
    )
    yield Figure(
        f"Payments to come from {lease.name}",
        lease.payments,
        "One falls due at each month's end. Half of it is lost if the region is then in revolt.",
        label=lease.name,
        dial=Dial(set_payments, 0, 120),
    )


def _favours(world: World, domain: DomainId, kind: FavourKind) -> Figure:
    queue = favours_of(world, domain)

    def turn(game: Game, fix: Fix) -> None:
        kept = [
            each for at, each in enumerate(queue) if each != kind or queue[:at].count(kind) < fix.to
        ]
        kept += [kind] * fix.by
        game.set(Favours, domain, Favours(domain=domain, queue=tuple(kept)) if kept else None)

    return Figure(
        f"{capital(kind)} favours",
        queue.count(kind),
        f"Each was gained at an audience, and is used once: {EFFECTS[kind]}.",
        label=capital(kind),
        dial=Dial(turn, 0, 100),
        minor=kind not in queue,
    )


def _watch(world: World, watch: AtLarge) -> Figure:
    weeks = world.one(EncounterSettings).watch_weeks
    return Figure(
        f"Weeks of watch left in hex {watch.hex}",
        watch.week + 1 - world.week,
        f"A watch is kept for {counted(weeks, 'week')}, and then its report is heard of again.",
        [Line("Watched", watch.name, f"until {date_name(watch.week)}")],
        label=f"Under watch in hex {watch.hex}",
        dial=shifting_dial(watch, "week"),
    )


def _dwellers(lair: AtLarge, foe: Foe) -> Figure:
    def turn(game: Game, fix: Fix) -> None:
        game.put(lair.with_(foe=foe.with_(count=fix.to)))

    return Figure(
        f"{capital(foe.plural)} in hex {lair.hex}",
        foe.count,
        "As many as were reported when they settled there. They stay until the lair is cleared.",
        label=f"Lair in hex {lair.hex}",
        dial=Dial(turn, 1),
    )
