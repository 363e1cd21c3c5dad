"""Splitting, merging and disbanding forces."""

from collections.abc import Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, Keyword, Name, listed, one_of
from demesne_rules.realm.domains.domains import Domain, store_supplies
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import share_out
from demesne_rules.realm.military import ways_out
from demesne_rules.realm.military.combat.sides import side_of
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Muster,
    Unit,
    at_home,
    check_not_engaged,
    check_room_for_a_force,
    combined,
    force_or_muster,
    forces_of,
    makeup_of,
    one_force,
    raise_force,
    reform,
)
from demesne_rules.realm.military.morale import set_morale
from demesne_rules.realm.military.tables import capacity, moves_at_once
from demesne_rules.realm.military.wages import owe_back_pay

Units = tuple[Unit, ...]


class Regrouped(NamedTuple):
    """A signal: troops of one force now march in another."""

    source: str
    heir: str


class ForceSplit(Fact):
    old: Force
    new: Force


class ForcesMerged(Fact):
    force: Force
    joined: Sequence[str]


class Dismissal(Fact):
    name: str
    leaving: Units
    staying: Units
    back_pay: int = 0
    abandoned: int = 0
    """Supplies that are left behind, away from home."""


class DismissalAsked(Fact):
    dismissal: Dismissal


def _parted(
    force: Force | Muster, arm: Arm | None, count: int | None, share: int
) -> tuple[Units, Units]:
    """Those who leave and those who stay. Without a count, one in `share` leaves."""
    if arm is None:
        # A bare number means people, so the wagons stay unless the whole force is meant.
        arms = [each for each in Arm if count is None or each is not Arm.WAGONS]
    else:
        arms = [arm]
    present = [unit.count if unit.arm in arms else 0 for unit in force.units]
    number = sum(present) // share if count is None else count
    if not 1 <= number <= sum(present):
        has = makeup_of(force.units)
        raise Refusal(f"{force.name} has {has}, so {number:,} {arm or 'troops'} cannot leave it.")
    shares = list(zip(force.units, share_out(number, present), strict=True))
    return (
        tuple(unit.with_(count=n) for unit, n in shares if n),
        tuple(unit.with_(count=unit.count - n) for unit, n in shares if n < unit.count),
    )


class Split(RulerOrder, tag="split"):
    force: str | None = None
    count: Count | None = None
    arm: Keyword[Arm] | None = None
    name: Name | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        force = one_force(game, domain.id, self.force)
        leaving, staying = _parted(force, self.arm, self.count, share=1 if self.arm else 2)
        if not staying:
            raise Refusal(f"That would leave nobody in {force.name}. Give a smaller count.")
        check_room_for_a_force(game, domain.id)
        name, why = self.name or "Detachment", f"Split from {force.name}"
        new = raise_force(game, domain.id, name, *leaving, at=force.hex, why=why)
        set_morale(game, new, force.morale, why)
        parts = [
            reform(game, force.with_(units=staying), f"Split off as {new.name}"),
            new.with_(
                morale=force.morale,
                stance=force.stance,
                delay=force.delay,
                hungry_days=force.hungry_days,
                hungry_weeks=force.hungry_weeks,
                unpaid=force.unpaid,
                tried_in=force.tried_in,
                never_forages=force.never_forages,
            ),
        ]
        loads = share_out(force.supplies, [capacity(game, part) for part in parts])
        parts = [game.put(p.with_(supplies=load)) for p, load in zip(parts, loads, strict=True)]
        game.signal(Regrouped(force.id, new.id))
        game.tell(court(domain.id), ForceSplit(*parts, place=force.hex))
        return f"{new.name} ({new.makeup}) split from {force.name}."


class Merge(RulerOrder, tag="merge"):
    force: str | None = None
    """The one that joins. By default, all that stand with `into`."""
    into: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        forces = forces_of(game, domain.id)
        if len(forces) < 2:
            has = f"only {forces[0].name}" if forces else "none"
            raise Refusal(f"That takes two forces, and you have {has}.", ways_out.HIRE)

        def beside(host: Force) -> list[Force]:
            """Those that could join it, or that it could join."""
            posted = moves_at_once(game, host)
            others = (force for force in forces if force != host)
            return [f for f in others if f.hex == host.hex or (posted and at_home(game, f))]

        joiner = None if self.force is None else one_force(game, domain.id, self.force)
        if self.into is not None:
            host = one_force(game, domain.id, self.into)
        else:
            hosts = beside(joiner) if joiner else [force for force in forces if beside(force)]
            if not hosts:
                raise Refusal("That takes two forces in one hex.", ways_out.BRING_TOGETHER)
            one_camp = not joiner and hosts[1:] == beside(hosts[0])
            if len(hosts) > 1 and not one_camp:
                examples = one_of(force.name for force in hosts)
                raise Refusal(f"Which force do they join? Name it with into: {examples}.")
            host = hosts[0]
        if joiner == host:
            raise Refusal(f"{host.name} cannot join itself. Name two forces.")
        joiners = [force for force in beside(host) if joiner in (None, force)]
        if not joiners:
            apart = f"{joiner.name} is not" if joiner else "No other force of yours is"
            raise Refusal(f"{apart} in hex {host.hex} with {host.name}.", ways_out.BRING_TOGETHER)

        for force in (host, *joiners):
            check_not_engaged(game, force)
        merged, names = join(game, host, joiners), [force.name for force in joiners]
        game.tell(court(domain.id), ForcesMerged(merged, names, place=merged.hex))
        return f"{listed(names)} joined {host.name}."


def join(game: Game, host: Force, joiners: Sequence[Force]) -> Force:
    everyone = [host, *joiners]
    together, why = side_of(game, everyone), f"Joined by {listed(f.name for f in joiners)}"
    for force in joiners:
        reform(game, force.with_(units=()), f"Joined {host.name}")
        game.signal(Regrouped(force.id, host.id))
    merged = host.with_(
        units=combined(unit for force in everyone for unit in force.units),
        supplies=sum(force.supplies for force in everyone),
        delay=max(force.delay for force in everyone),
        hungry_days=max(force.hungry_days for force in everyone),
        hungry_weeks=max((force.hungry_weeks for force in everyone), key=len),
        unpaid=any(force.unpaid for force in everyone),
        tried_in=max((f.tried_in for f in everyone if f.tried_in is not None), default=None),
    )
    reform(game, merged, why)
    if together.strength:
        set_morale(game, merged, together.morale, why, "their mean by strength")
    return game.get(Force, host.id)


class Disband(RulerOrder, tag="disband"):
    """The one way to stand troops down, whether hired or levied, serving or still mustering."""

    force: str | None = None
    count: Count | None = None
    arm: Keyword[Arm] | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        body = force_or_muster(game, domain.id, self.force)
        leaving, staying = _parted(body, self.arm, self.count, share=1)
        if isinstance(body, Force):
            dismissal = _dismiss(game, body, leaving, staying)
        else:
            game.set(Muster, body.id, body.with_(units=staying) if staying else None)
            dismissal = Dismissal(body.name, leaving, staying, place=body.hex)
        game.confirm(DismissalAsked(dismissal))
        game.tell(court(domain.id), dismissal)
        return f"{domain.name} dismissed {makeup_of(leaving)} from {body.name}."


def _dismiss(game: Game, force: Force, leaving: Units, staying: Units) -> Dismissal:
    rest = force.with_(units=staying)
    spare = max(0, force.supplies - capacity(game, rest))
    reform(game, rest.with_(supplies=force.supplies - spare), "Dismissed", makeup_of(leaving))
    stored = spare if at_home(game, force) else 0
    change = store_supplies(game, force.domain, stored, f"Handed in by {force.name}")
    back_pay = owe_back_pay(game, force.domain, leaving)
    return Dismissal(
        force.name, leaving, staying, back_pay, spare - stored, place=force.hex, changes=[change]
    )
