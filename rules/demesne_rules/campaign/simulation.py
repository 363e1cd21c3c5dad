"""Playing a scenario without people: the bot rules, and every event is approved."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.setup import Begin
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import EVERYONE, REFEREE
from demesne_rules.engine.calendar import MONTH, TurnLength
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter, Stage
from demesne_rules.engine.orders import DmOrder, Order
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.answers import APPROVE, REROLL, Answer, take_default
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.military.combat.engagement import Engagement
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.temperaments import is_bot_ruled
from demesne_rules.systems.dominion.confidence.score import Confidence


class Figures(NamedTuple):
    people: int
    treasury: int
    xp: int
    confidence: int | None


class Standing(NamedTuple):
    """A domain as a month ends. `land` is in hexes."""

    week: int
    treasury: int
    people: int
    land: int


class Spread(NamedTuple):
    """A figure over many runs. `low` and `high` are the 10th and 90th percentiles."""

    least: int
    low: int
    median: int
    high: int
    most: int

    @classmethod
    def of(cls, values: Iterable[int]) -> "Spread":
        """Each is a value that some run ended with: the nearest in rank."""
        ranked = sorted(values)
        return cls(*(ranked[max(0, -(-len(ranked) * p // 100) - 1)] for p in (0, 10, 50, 90, 100)))


@dataclass
class Results:
    runs: list[dict[str, Figures]] = field(default_factory=list)
    tallies: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each table rolled on, how often each of its rows came up."""
    refusals: list[str] = field(default_factory=list)
    """The scenario's orders that could not be carried out. Each was skipped."""
    history: dict[str, list[Standing]] = field(default_factory=dict)
    """Of the first run, by domain."""

    def add(self, later: "Results") -> None:
        if not self.runs:
            self.history = later.history
        self.runs += later.runs
        self.refusals += later.refusals
        for table, rows in later.tallies.items():
            so_far = self.tallies.get(table, {})
            self.tallies[table] = {row: so_far.get(row, 0) + n for row, n in rows.items()}

    def spreads(self) -> dict[str, dict[str, Spread]]:
        """By domain and figure, over the runs that have them."""
        found: dict[str, dict[str, list[int]]] = {}
        for run in self.runs:
            for name, figures in run.items():
                for figure, value in figures._asdict().items():
                    if value is not None:
                        found.setdefault(name, {}).setdefault(figure, []).append(value)
        return {
            name: {figure: Spread.of(values) for figure, values in figures.items()}
            for name, figures in found.items()
        }


def simulate(scenario: Scenario, months: int, seeds: Iterable[int]) -> Results:
    """One run for each seed, in monthly turns. They are weekly while an order is due that month."""
    orders = [(entry.week, entry.build()) for entry in scenario.orders]
    results = Results()
    for seed in seeds:
        run = Run(scenario, seed, results.tallies)
        if not results.runs:
            _note_standings(run.world, results.history)
        start = run.world.week
        while (week := run.world.week - start + 1) <= months * MONTH:
            for order in (order for due, order in orders if due == week):
                try:
                    run.give(order)
                except Refusal as refusal:
                    results.refusals.append(f"Seed {seed}, week {week}, {order.tag}: {refusal}")
            month_end = week + MONTH - run.world.week % MONTH
            whole = month_end <= months * MONTH + 1 and not any(
                week < due < month_end for due, _ in orders
            )
            run.give(Advance(length=TurnLength.MONTH if whole else TurnLength.WEEK))
            if not results.runs and run.world.week % MONTH == 0:
                _note_standings(run.world, results.history)
        results.runs.append({d.name: _figures(run.world, d) for d in run.world.all(Domain)})
    return results


class _KeepSilent(DmOrder):
    """Let a decision's time run out now, so that standing orders count as they do in play."""

    matter: str

    def decree(self, game: Game) -> str:
        take_default(game, game.get(Matter, self.matter))
        return ""


class Run:
    """One campaign, whose DM approves everything and whose players, if any, keep silent."""

    def __init__(
        self, scenario: Scenario, seed: int, tallies: dict[str, dict[str, int]] | None = None
    ) -> None:
        self.world = World(rules=RULES)
        self.approvals = 0
        self.news: list[Fact] = []
        """What everyone was told in the course of the last order."""
        self._dice = SecretDice(str(seed))
        self._tallies = {} if tallies is None else tallies
        self.give(Begin(scenario=scenario))

    def give(self, order: Order) -> None:
        """Carry out the order, then answer all that it leaves waiting."""
        self.news = []
        self._decide(order)
        while waiting := [m for m in self.world.all(Matter) if not self._is_the_bots(m)]:
            matter = waiting[0]
            if matter.stage is Stage.DECISION:
                self._decide(_KeepSilent(matter=matter.id))
            elif isinstance(matter.question, Engagement) and matter.question.unrolled:
                self._decide(Answer(matter=matter.id, option=REROLL.id))
            else:
                self._decide(Answer(matter=matter.id, option=APPROVE.id))
                self.approvals += 1

    def _is_the_bots(self, matter: Matter) -> bool:
        """It will answer in the next turn."""
        domain = matter.decider if matter.stage is Stage.DECISION else None
        return domain is not None and is_bot_ruled(self.world, domain)

    def _decide(self, order: Order) -> None:
        outcome = decide(self.world, order, REFEREE, self._dice, worded=False)
        self.world = outcome.world
        self.news += [fact for audience, _, fact in outcome.trail.notices if audience == EVERYONE]
        for table, row in outcome.trail.lookups:
            if table.id not in self._tallies:
                self._tallies[table.id] = {each.id: 0 for each in table.rows}
            self._tallies[table.id][row] += 1


def _figures(world: World, domain: Domain) -> Figures:
    confidence = world.find(Confidence, domain.id)
    return Figures(
        people_in(hexes_of(world, domain.id)),
        world.get(Treasury, domain.id).cash,
        world.get(Estate, domain.id).xp,
        confidence.score if confidence else None,
    )


def _note_standings(world: World, history: dict[str, list[Standing]]) -> None:
    for domain in world.all(Domain):
        land, cash = hexes_of(world, domain.id), world.get(Treasury, domain.id).cash
        standing = Standing(world.week, cash, people_in(land), len(land))
        history.setdefault(domain.name, []).append(standing)
