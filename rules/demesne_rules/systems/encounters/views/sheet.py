"""This system's figures, as the domain sheet sets them out."""

from collections.abc import Iterator
from typing import get_args

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import IN_GOLD, MONEY_LIMIT, gp
from demesne_rules.engine.words.forms import blanks, filled
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.words.wording import Reader
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import Dial, Fix, field_dial, shifting_dial
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.effects import as_reward
from demesne_rules.realm.views.figures.figure import Figure, Part
from demesne_rules.systems.encounters.quests.quests import Quest, quests_of
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.views.quests import time_left
from demesne_rules.systems.encounters.visitors.favours import (
    EFFECTS,
    FavourKind,
    Favours,
    favours_of,
)
from demesne_rules.systems.encounters.visitors.leases import Lease


def sheet(world: World, domain: Domain) -> Iterator[Part]:
    own = domain.id
    yield Part("Quests", (_quest(world, quest) for quest in quests_of(world, own)))
    kinds = dict.fromkeys((*favours_of(world, own), *get_args(FavourKind)))
    favours = (_favours(world, own, kind) for kind in kinds)
    leases = (_lease(world, lease) for lease in world.where(Lease, "domain", own))
    yield Part("Favours and leases", [*favours, *leases])


def _quest(world: World, quest: Quest) -> Figure:
    return Figure(
        f"Weeks left for {quest.name}",
        quest.last_week + 1 - world.week,
        "The time was set when you took the quest. One that is reported done waits for the DM.",
        lambda: [as_reward(Reader(world, world.week), quest.reward)],
        label=quest.name,
        reads="",
        note=time_left(world, quest),
        beside=lambda: _reward(quest),
        dial=shifting_dial(quest, "last_week"),
    )


def _reward(quest: Quest) -> Iterator[Figure]:
    for path, title, _, *_ in blanks(quest.reward):
        if type(value := getattr(quest.reward, path, None)) is not int:
            continue
        money = IN_GOLD in type(quest.reward).model_fields[path].metadata

        def turn(game: Game, fix: Fix, path: str = path, money: bool = money) -> None:
            typed = {path: gp(fix.to) if money else str(fix.to)}
            game.put(quest.with_(reward=filled(quest.reward, typed)))

        name, rule = f"{title} for {quest.name}", "The reward that was offered with the quest."
        yield Figure(name, value, rule, money=money, dial=Dial(turn, 0, MONEY_LIMIT), minor=True)


def _lease(world: World, lease: Lease) -> Figure:
    def set_payments(game: Game, fix: Fix) -> None:
        game.set(Lease, lease.id, lease.with_(payments=fix.to) if fix.to else None)

    payments = Figure(
        f"Payments to come from {lease.name}",
        lease.payments,
        "One falls due at each month's end. Half of it is lost if the region is then in revolt.",
        dial=Dial(set_payments, 0, 120),
    )
    dues = " It bears no dues." if world.has_rules_for(Subject.INCOME) else ""
    return Figure(
        f"Income a month from {lease.name}",
        lease.monthly,
        "Fixed when it was bought: what the resource then yielded in its region, up to "
        f"{world.one(EncounterSettings).lease_return} times its price in all, "
        f"of which a die decided the share.{dues}",
        label=lease.name,
        reads=f"{gp(lease.monthly)} a month",
        note=f"{counted(lease.payments, 'payment')} to come",
        beside=lambda: [payments],
        money=True,
        dial=field_dial(lease, "monthly", 0, MONEY_LIMIT),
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
        "Each was gained at an audience, and is used once.",
        label=capital(kind),
        reads=f"×{queue.count(kind)}",
        note=EFFECTS[kind],
        on_sheet=kind in queue,
        dial=Dial(turn, 0, 100),
        minor=kind not in queue,
    )
