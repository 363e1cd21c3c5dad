"""The last step of a nation's turn."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.realm.diplomacy.war_and_peace import end_treaty
from demesne_rules.systems.mandate.actions.pools import Throw, throw
from demesne_rules.systems.mandate.nations.nations import Nation, Pool
from demesne_rules.systems.mandate.nations.points import credited
from demesne_rules.systems.mandate.nations.relations import Bond, Spies
from demesne_rules.systems.mandate.nations.traits import ARSENAL, PANOPLY, WEALTH, WILLPOWER
from demesne_rules.systems.mandate.rounds.records import Records, moving
from demesne_rules.systems.mandate.tables import MandateTables, Recovery


class UpkeepPaid(DomainFact):
    pass


class WillpowerRoll(NamedTuple):
    dice: Throw
    needed: int

    def __str__(self) -> str:
        return f"{self.dice}, of {self.needed} needed"


class Recovered(DomainFact):
    silent: Sequence[DomainId]
    """Where its Spies have lapsed."""
    roll: WillpowerRoll | None
    """None if Willpower was full."""


class TimePassed(DomainFact):
    silent: Sequence[DomainId]


class TreatyRanOut(DomainFact):
    treaty: Bond


class BreakEnded(DomainFact):
    pass


def recover(records: Records, domain: DomainId, *, timers: bool = True) -> None:
    game = records.game
    rates = game.tables(MandateTables).recovery
    with moving(game, "Wealth upkeep", domain) as changes:
        game.put(kept_up(game.get(Nation, domain)))
    records.note_if_moved(UpkeepPaid(domain, changes=changes))
    nation = game.get(Nation, domain).strained(-rates.limit)
    dice = throw(game, nation.best_virtue, "recovery", domain)
    roll = WillpowerRoll(dice, needed_to_recover(nation))
    wanting = nation.willpower < nation.most_willpower
    with moving(game, "Recovery", domain, working={WILLPOWER: str(roll)}) as changes:
        game.put(nation.heartened(1 if dice.successes >= roll.needed else 0))
        silent = _tick_effects(game, domain) if timers else []
        game.put(_settled(game.get(Nation, domain), rates))
    if changes or silent or wanting:
        records.note(Recovered(domain, silent, roll if wanting else None, changes=changes))
    if timers:
        run_down_treaties(records, domain)


def needed_to_recover(nation: Nation) -> int:
    """The successes that give back a point of Willpower."""
    return max(1, nation.willpower)


def wear_off_effects(records: Records, domain: DomainId) -> None:
    """Apart from a Recovery, for a background nation."""
    with moving(records.game, "Time passes", domain) as changes:
        silent = _tick_effects(records.game, domain)
    if changes or silent:
        records.note(TimePassed(domain, silent, changes=changes))


def run_down_treaties(records: Records, domain: DomainId, counted: Container[Bond] = ()) -> None:
    """Those that this nation made. Any in `counted` has already lost this round's turn."""
    game = records.game
    for treaty in [each for each in game.where(Bond, "maker", domain) if each not in counted]:
        if treaty.timer == 1:
            end_treaty(game, treaty)
            records.note(TreatyRanOut(domain, treaty))
            records.tell(TreatyRanOut(treaty.other, treaty))
        elif treaty.timer is not None:
            game.put(treaty.with_(timer=treaty.timer - 1))


def end_break(records: Records, domain: DomainId) -> None:
    nation = records.game.get(Nation, domain)
    with moving(records.game, "The end of Limit Break", domain) as changes:
        willpower = nation.willpower + nation.best_virtue
        records.game.put(nation.with_(limit=0, willpower=willpower, tested=False))
    records.note(BreakEnded(domain, changes=changes))


def kept_up(nation: Nation) -> Nation:
    dearest = max((ARSENAL, PANOPLY), key=nation.base)
    if nation.base(dearest) <= nation.base(WEALTH):
        return nation
    if nation.standing.pay_upkeep and nation.willpower:
        return nation.heartened(-1).strained(1)
    return nation.with_(dots=nation.dots | {dearest: nation.base(dearest) - 1})


def _settled(nation: Nation, rates: Recovery) -> Nation:
    """Old external points fade, and lost ones of the other kinds return."""
    old = max(0, nation.unspent[Pool.EXTERNAL] - nation.fresh)
    nation = credited(nation, Pool.EXTERNAL, -min(old, rates.fading))
    for pool in (Pool.INTERNAL, Pool.PATRON):
        back = min(nation.lost[pool], rates.returning)
        lost = nation.lost | {pool: nation.lost[pool] - back}
        nation = credited(nation, pool, back).with_(lost=lost)
    return nation


def _tick_effects(game: Game, domain: DomainId) -> list[DomainId]:
    """Returns the hosts in which its Spies have lapsed."""
    nation = game.get(Nation, domain)
    for trait, boost in nation.boosts.items():
        nation = nation.with_boost(trait, boost.ticked())
    research = [each.ticked() for each in nation.research]
    violations = [each.with_(timer=each.timer - 1) for each in nation.violations]
    game.put(
        nation.with_(
            research=tuple(each for each in research if each.dots),
            violations=tuple(each for each in violations if each.timer),
            stunted=max(0, nation.stunted - 1),
        )
    )
    silent = []
    for spies in game.where(Spies, "domain", domain):
        if spies.timer > 1:
            game.put(spies.with_(timer=spies.timer - 1))
        else:
            game.remove(spies)
            silent.append(spies.host)
    return silent
