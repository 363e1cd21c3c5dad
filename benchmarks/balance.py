"""Whether the bot's rulers keep a realm alive, solvent and eventful for thirty years.

`python -m benchmarks.balance SEEDS` plays each realm on so many seeds, in turns of a month.
It takes over a minute for each seed, so `python -m benchmarks` leaves it out.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import repeat
from statistics import median

from benchmarks.measuring import row
from demesne_rules.campaign.generated import generated_scenario
from demesne_rules.campaign.scenario import Scenario, bundled_scenarios
from demesne_rules.campaign.simulation import Run
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import DomainId, UserId
from demesne_rules.engine.calendar import MONTH, YEAR
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.alliances import AllyAnswered
from demesne_rules.realm.diplomacy.relations import wars
from demesne_rules.realm.diplomacy.war_and_peace import WarBegan
from demesne_rules.realm.domains.corulers import HandOver
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import hexes_of, people_in
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.purse import coin_income
from demesne_rules.realm.npc.temperaments import Temperament, temperament_of
from demesne_rules.systems.mandate.nations.creation import AddSamples
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.nations.traits import ATTRIBUTES

SEEDS, YEARS = 20, 30
SHORT_SEEDS = range(1, 6)
"""For the desk and the nations, which take seconds."""
_MONTHS = YEAR // MONTH
_ENDLESS = 3 * _MONTHS


@dataclass
class Record:
    """All the runs of one realm."""

    runs: int = 0
    earning: dict[int, list[bool]] = field(default_factory=lambda: {11: [], YEARS: []})
    hoards: list[float] = field(default_factory=list)
    """Each landed domain's treasury at each year's end, in years of its cash income."""
    wars: int = 0
    longest_war: int = 0
    standing: list[bool] = field(default_factory=list)
    most_people: Counter[Temperament] = field(default_factory=Counter)
    richest: Counter[Temperament] = field(default_factory=Counter)

    def play(self, scenario: Scenario, seed: int) -> None:
        run = Run(scenario, seed)
        founders = [domain.id for domain in run.world.all(Domain)]
        fighting: dict[tuple[DomainId, DomainId], int] = {}
        for year in range(1, YEARS + 1):
            income: Counter[DomainId] = Counter()
            for _ in range(_MONTHS):
                income.update({each: coin_income(run.world, each) for each in _landed(run.world)})
                run.give(Advance())
                self.wars += _wars_begun(run.news)
                fighting = {war: fighting.get(war, 0) + 1 for war in wars(run.world)}
                self.longest_war = max([self.longest_war, *fighting.values()])
            landed = _landed(run.world)
            self.hoards += [_cash(run.world, each) / max(1, income[each]) for each in landed]
            if year in self.earning:
                self.earning[year] += [income[each] > 0 for each in landed]
            if year == 10:
                self.standing += [each in landed for each in founders]
            if year % 10 == 0:
                self._crown(run.world)
        self.runs += 1

    def add(self, other: "Record") -> None:
        self.runs += other.runs
        for year, cases in other.earning.items():
            self.earning[year] += cases
        self.hoards += other.hoards
        self.wars += other.wars
        self.longest_war = max(self.longest_war, other.longest_war)
        self.standing += other.standing
        self.most_people += other.most_people
        self.richest += other.richest

    def _crown(self, world: World) -> None:
        largest = max(_landed(world), key=lambda each: people_in(hexes_of(world, each)))
        richest = max(_landed(world), key=lambda each: _cash(world, each))
        self.most_people[temperament_of(world, largest)] += 1
        self.richest[temperament_of(world, richest)] += 1


def _one_run(scenario: Scenario, seed: int) -> Record:
    record = Record()
    record.play(scenario, seed)
    return record


def on_every_core(scenarios: Iterable[Scenario], seeds: range) -> Record:
    record = Record()
    with ProcessPoolExecutor() as pool:
        for run in pool.map(_one_run, scenarios, seeds):
            record.add(run)
    return record


def _wars_begun(news: Sequence[Fact]) -> int:
    """An ally that joins a war has not begun another."""
    joined = {(f.domain, f.attacker) for f in news if isinstance(f, AllyAnswered) and f.joined}
    return sum(isinstance(f, WarBegan) and (f.attacker, f.defender) not in joined for f in news)


def _landed(world: World) -> list[DomainId]:
    return [domain.id for domain in world.all(Domain) if hexes_of(world, domain.id)]


def _cash(world: World, domain: DomainId) -> int:
    return world.get(Treasury, domain).cash


def _share(measure: str, cases: Sequence[bool], least: int) -> None:
    result = f"{sum(cases) / len(cases):.0%} of {len(cases)}"
    row(measure, result, f"at least {least}%", 100 * sum(cases) >= least * len(cases))


def report_health(realm: str, record: Record) -> None:
    for year, cases in record.earning.items():
        _share(f"{realm}: landed domains that earn in year {year}", cases, 90)
    hoard = median(record.hoards)
    row(f"{realm}: median treasury, in years of cash income", f"{hoard:.1f}", "2", hoard <= 2)
    _share(f"{realm}: domains standing after 10 years", record.standing, 60)


def report_rivalry(realm: str, record: Record) -> None:
    gap, longest = record.runs * YEARS / max(1, record.wars), record.longest_war
    row(f"{realm}: years to a war", f"{gap:.1f}, of {record.wars}", "1 to 4", 1 <= gap <= 4)
    row(f"{realm}: the longest war, in months", str(longest), str(_ENDLESS), longest <= _ENDLESS)
    for figure, firsts in (("people", record.most_people), ("treasury", record.richest)):
        result = ", ".join(f"{name} {count}" for name, count in firsts.most_common())
        met = 100 * max(firsts.values()) <= 60 * firsts.total()
        row(f"{realm}: first places by {figure}", result, "none above 60%", met)


def realm_of_eight(seed: int) -> Scenario:
    return generated_scenario("medium", 8, str(seed))


def under_every_system(seed: int) -> Scenario:
    return realm_of_eight(seed).with_(systems=tuple(system.name for system in SYSTEMS))


def desk(seeds: range) -> None:
    """Over three years, with five players who let every decision take its default."""
    items, turns = 0, 3 * _MONTHS
    for seed in seeds:
        scenario = realm_of_eight(seed)
        run = Run(scenario, seed)
        for user, domain in enumerate(scenario.domains[3:], 1):
            run.give(HandOver(domain=domain.name, user=UserId(user)))
        for _ in range(turns):
            run.give(Advance())
        items += run.approvals
    mean = items / turns / len(seeds)
    row("Desk items a turn, for five players and three neighbours", f"{mean:.1f}", "6", mean <= 6)


def nations(seeds: range) -> None:
    fallen = []
    for seed in seeds:
        run = Run(Scenario(name="Mandate", systems=("mandate",)), seed)
        run.give(AddSamples(background=False))
        for _ in range(5 * _MONTHS):
            run.give(Advance())
        fallen += [not all(map(each.rating, ATTRIBUTES)) for each in run.world.all(Nation)]
    result, met = f"{sum(fallen)} of {len(fallen)}", 10 * sum(fallen) <= len(fallen)
    row("Nations with an Attribute at 0 after five years", result, "10%", met)


def main(count: int = SEEDS) -> None:
    seeds = range(1, count + 1)
    for name, realm in (("Eight rivals", realm_of_eight), ("Five systems", under_every_system)):
        record = on_every_core(map(realm, seeds), seeds)
        report_health(name, record)
        report_rivalry(name, record)
    for scenario in bundled_scenarios():
        report_health(scenario.name, on_every_core(repeat(scenario), seeds))
    desk(SHORT_SEEDS)
    nations(SHORT_SEEDS)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
