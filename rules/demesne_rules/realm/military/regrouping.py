"""Splitting, merging and disbanding forces."""

from typing import NamedTuple

from demesne_rules.engine.audience import court
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import Count, Keyword, Name, listed
from demesne_rules.realm.domains.domains import Domain, store_supplies
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import share_out
from demesne_rules.realm.military.forces import (
    Arm,
    Force,
    Unit,
    at_home,
    combined,
    forces_of,
    heads,
    one_force,
    raise_force,
    reform,
    strength_of,
)
from demesne_rules.realm.military.hiring import check_room_for_a_force
from demesne_rules.realm.military.roster import force_line
from demesne_rules.realm.military.tables import capacity

Units = tuple[Unit, ...]


class Regrouped(NamedTuple):
    """A signal: troops of one force now march in another."""

    source: str
    heir: str


def _parted(force: Force, arm: Arm | None, count: int | None, share: int) -> tuple[Units, Units]:
    """Those who leave and those who stay. Without a count, one in `share` leaves."""
    if arm is None:
        # A bare number means people, so the wagons stay unless the whole force is meant.
        arms = [each for each in Arm if count is None or each is not Arm.WAGONS]
    else:
        arms = [arm]
    present = [unit.count if unit.arm in arms else 0 for unit in force.units]
    number = sum(present) // share if count is None else count
    if not 1 <= number <= sum(present):
        raise Refusal(
            f"{force.name} has {force.strength}, so {number:,} {arm or 'troops'} cannot leave it."
        )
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
        parts = [
            reform(game, force.with_(units=staying), f"Split off as {new.name}"),
            new.with_(delay=force.delay, hungry_days=force.hungry_days),
        ]
        loads = share_out(force.supplies, [capacity(game, part) for part in parts])
        parts = [game.put(p.with_(supplies=load)) for p, load in zip(parts, loads, strict=True)]
        game.signal(Regrouped(force.id, new.id))
        text = f"{new.name} takes its own banner, and waits for orders in hex {new.hex}."
        lines = [force_line(game, part) for part in parts]
        game.tell(court(domain.id), Report(f"{force.name} divides", text, lines))
        return f"{new.name} ({new.strength}) split from {force.name}."


class Merge(RulerOrder, tag="merge"):
    force: str | None = None
    """The one that joins. By default, all that stand with `into`."""
    into: str | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        forces = forces_of(game, domain.id)
        if len(forces) < 2:
            has = f"only {forces[0].name}" if forces else "none"
            raise Refusal(
                f"That takes two forces, and you have {has}. Raise more with /force hire."
            )
        # Where nothing marches, hexes could keep two forces apart for ever.
        marching = game.plays("liege")

        def beside(force: Force) -> list[Force]:
            return [f for f in forces if f != force and (f.hex == force.hex or not marching)]

        joiner = None if self.force is None else one_force(game, domain.id, self.force)
        if self.into is not None:
            host = one_force(game, domain.id, self.into)
        else:
            hosts = beside(joiner) if joiner else [force for force in forces if beside(force)]
            if not hosts:
                raise Refusal("That takes two forces in one hex. Bring them with /force move.")
            one_camp = not joiner and hosts[1:] == beside(hosts[0])
            if len(hosts) > 1 and not one_camp:
                examples = listed((force.name for force in hosts[:5]), "or")
                raise Refusal(f"Which force do they join? Name it with into: {examples}.")
            host = hosts[0]
        if joiner == host:
            raise Refusal(f"{host.name} cannot join itself. Name two forces.")
        joiners = [force for force in beside(host) if joiner in (None, force)]
        if not joiners:
            apart = f"{joiner.name} is not" if joiner else "No other force of yours is"
            raise Refusal(f"{apart} in hex {host.hex} with {host.name}. Use /force move first.")

        everyone = [host, *joiners]
        for force in joiners:
            reform(game, force.with_(units=()), f"Joined {host.name}")
            game.signal(Regrouped(force.id, host.id))
        merged = host.with_(
            units=combined(unit for force in everyone for unit in force.units),
            supplies=sum(force.supplies for force in everyone),
            delay=max(force.delay for force in everyone),
            hungry_days=max(force.hungry_days for force in everyone),
        )
        joined = listed(force.name for force in joiners)
        text = f"{joined} will march under its banner, and follow its orders."
        lines = [force_line(game, reform(game, merged, f"Joined by {joined}"))]
        game.tell(court(domain.id), Report(f"{host.name} is reinforced", text, lines))
        return f"{joined} joined {host.name}."


class Disband(RulerOrder, tag="disband"):
    force: str | None = None
    count: Count | None = None
    arm: Keyword[Arm] | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        force = one_force(game, domain.id, self.force)
        leaving, staying = _parted(force, self.arm, self.count, share=1)
        rest = force.with_(units=staying)
        spare = max(0, force.supplies - capacity(game, rest))
        home = at_home(game, force)
        lines = [
            Line("Dismissed", strength_of(leaving)),
            Line(f"Left in {force.name}", rest.strength or "nobody"),
        ]
        if levies := heads(unit for unit in leaving if unit.levy):
            lines.append(Line("Levies sent back to their fields", f"{levies:,}"))
        if spare:
            lines.append(Line("Supplies stored" if home else "Supplies abandoned", f"{spare:,}"))
        warning = "They cannot be called back, and nothing paid for them is returned."
        game.confirm(Report(f"Dismiss troops of {force.name}?", warning, lines, tone="bad"))

        reform(game, rest.with_(supplies=force.supplies - spare), "Dismissed", strength_of(leaving))
        if home:
            store_supplies(game, domain.id, spare, f"Handed in by {force.name}")
        title = f"{force.name} is {'reduced' if staying else 'disbanded'}"
        game.tell(court(domain.id), Report(title, "Names are struck from the roll.", lines))
        return f"{domain.name} dismissed {strength_of(leaving)} from {force.name}."
