"""A fight with dice: on the DM's desk, and as news for each court that was there."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, counted, listed, signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.combat.accounts import Host, Ranks, forces_in, hosts_of
from demesne_rules.realm.military.combat.aftermath import BattleReported, Standing, Upshot
from demesne_rules.realm.military.combat.battlefields import where
from demesne_rules.realm.military.combat.engagement import Engagement, NoBattle
from demesne_rules.realm.military.combat.fighting import BattleJoined
from demesne_rules.realm.military.combat.reckoning import Result, chance
from demesne_rules.realm.military.combat.sides import Fight
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Arm, without_morale_of_the_lost

words = Wording()

_CLOSE_RUN = 1
_CRUSHING = 6
_NARROW = (
    "The day hung in the balance{place}, until {winner} got the better of {loser}.",
    "After hard fighting{place}, {loser} gave ground to {winner}.",
    "Little lay between the two sides{place}, but the field went to {winner} and not to {loser}.",
)
_CLEAR = (
    "{winner} met {loser}{place}, and had won by nightfall.",
    "The lines met{place}, where {winner} drove back {loser}.",
    "{winner} carried the day against {loser}{place}.",
)
_ROUT = (
    "{winner} broke {loser}{place} at the first shock.",
    "It was soon over{place}: {winner} swept {loser} from the field.",
    "{loser} never stood firm{place}, and {winner} won with ease.",
)
_UPSHOTS = {
    Upshot.STANDS: "stands in hex {}",
    Upshot.FELL_BACK: "fell back to hex {}",
    Upshot.FLED: "broke, and fled to hex {}",
    Upshot.SURRENDERED: "surrendered in hex {}",
    Upshot.SCATTERED: "was scattered in hex {}",
    Upshot.DESTROYED: "was destroyed in hex {}",
}


@words
def _engagement(event: Engagement, reader: Reader) -> Report:
    view, fight = reader.view, event.fight
    result, rolls = event.result(view), event.deciding_rolls(view)
    hosts = hosts_of(view, fight, result, rolls)
    odds = f"{float(chance(view.tables(WarTables), fight)):.1%}"
    lines = [Line("Attacker's chance", odds)]
    if result is None:
        lines.append(Line("Result", "yours to give", "Edit names the winner, and 🎲 rolls for it"))
    else:
        winner = _name(view, hosts[0] if result.attacker_won else hosts[1])
        how = _how(hosts, result.margin, scattered=result.scattered)
        lines.append(Line("Winner", capital(winner), how))
        lines += _consequences(fight, result)
    lines += [Line(f"Plan of {name_of(view, domain)}", plan) for domain, plan in event.plans]
    sections = []
    for role, side, host in zip(("Attacker", "Defender"), fight.sides, hosts, strict=True):
        names = [force.name for force in forces_in(view, side)]
        forces = [Line("Forces", _first_few(names))] if names else []
        figures = _figures(host, decided=result is not None)
        sections.append(Section(f"{role}: {_name(view, host)}", [*forces, *figures]))
    return Report(event.title(view), event.told(view), lines, sections, rolls)


def _first_few(names: Sequence[str], most: int = 6) -> str:
    return listed([*names[:most], counted(len(names) - most, "other")] if names[most:] else names)


def _consequences(fight: Fight, result: Result) -> Iterator[Line]:
    winner, loser = fight.sides if result.attacker_won else fight.sides[::-1]
    if result.scattered:
        end = "is scattered"
    elif not loser.forces:
        end = "is gone"
    elif fight.walls and result.attacker_won:
        end = "surrenders"
    else:
        end = "ends its march, falls back if it can and checks morale"
    yield Line("The loser", end)
    shifts = []
    if winner.forces:
        shifts.append(f"winner {signed(result.row.winner_morale)}")
    if loser.forces and not result.scattered:
        shifts.append(f"loser {signed(result.row.loser_morale)}")
    if shifts:
        yield Line("Morale", ", ".join(shifts))


@words
def _battle_reported(fact: BattleReported, reader: Reader) -> Report:
    view, hosts = reader.view, (fact.attacker, fact.defender)
    winner, loser = hosts if fact.attacker_won else hosts[::-1]
    won, place = fact.domain in winner.domains, where(view, fact.place)
    names = {"winner": _name(view, winner), "loser": _name(view, loser), "place": place}
    news = fact.words or capital(reader.aside(_tellings(fact)).format(**names))
    how = _how(hosts, fact.margin, scattered=fact.scattered)
    lines = [
        Line("Winner", capital(names["winner"]), how),
        *net_lines(without_morale_of_the_lost(fact.changes)),
    ]

    sections = [
        Section(f"{role}: {_name(view, host)}", _figures(host, decided=True))
        for role, host in zip(("Attacker", "Defender"), hosts, strict=True)
    ]
    now = [_standing(each) for each in fact.own]
    for domain, upshot, hex_ in fact.others:
        seen = "broke, and fled by way of hex {}" if upshot is Upshot.FLED else _UPSHOTS[upshot]
        now.append(Line(f"The force of {name_of(view, domain)}", seen.format(hex_)))
    if not loser.domains:
        now.append(Line(capital(names["loser"]), "gone"))
    sections.append(Section("Where everyone stands", now))

    own, other = (winner, loser) if won else (loser, winner)
    title = f"{'Victory' if won else 'Defeat'} for {name_of(view, fact.domain)}{place}"
    result = f"Lost {own.lost:,} to {other.lost:,} of {_name(view, other)}"
    rolls = [*fact.rolls, *(roll for each in fact.own for roll in each.check)]
    return Report(title, news, lines, sections, rolls, "good" if won else "bad", result=result)


def _tellings(fact: BattleReported) -> Sequence[str]:
    if fact.scattered:
        return ["{winner} scattered {loser}{place} without the loss of a life."]
    if fact.walls and fact.attacker_won:
        return ["{winner} stormed the walls that {loser} held{place}."]
    if fact.walls:
        return ["{winner} threw back {loser} from the walls{place}."]
    if fact.margin <= _CLOSE_RUN:
        return _NARROW
    return _ROUT if fact.margin >= _CRUSHING else _CLEAR


def _standing(standing: Standing) -> Line:
    force, notes = standing.force, []
    for roll in standing.check:
        notes.append(f"morale check {roll.total} against {force.morale}")
    if standing.supplies_lost:
        notes.append(f"{counted(standing.supplies_lost, 'supply')} lost")
    return Line(force.name, _UPSHOTS[standing.upshot].format(force.hex), "; ".join(notes))


def _name(view: World, host: Host) -> str:
    if host.domains:
        return listed(name_of(view, domain) for domain in host.domains)
    return f"the {listed(each.kind for each in host.ranks)}"


def _total(host: Host) -> int:
    return (host.roll.total if host.roll else 0) + sum(host.modifiers.values())


def _how(hosts: Sequence[Host], margin: int, *, scattered: bool) -> str:
    if scattered:
        return "overwhelming strength, so nothing is rolled"
    if hosts[0].roll is None:
        return f"by {margin}, as the DM rules"
    low, high = (f"{total}".replace("-", "−") for total in sorted(map(_total, hosts)))
    return f"{high} against {low}" if margin else f"{high} each, and a tie goes to the defender"


def _troops(ranks: Sequence[Ranks], counts: Sequence[int]) -> str:
    def some(kind: Arm | str, count: int) -> str:
        one = kind.removesuffix("s") if isinstance(kind, Arm) else kind
        return counted(count, one, kind)

    pairs = zip(ranks, counts, strict=True)
    return ", ".join(some(each.kind, count) for each, count in pairs if count) or "none"


def _strength(strength: Fraction) -> str:
    return f"{float(strength):,.2f}".rstrip("0").rstrip(".")


def _figures(host: Host, *, decided: bool) -> list[Line]:
    fit = f"strength {_strength(host.strength)}, morale {host.morale}"
    lines = [Line("Troops", _troops(host.ranks, [each.heads for each in host.ranks]), fit)]
    edges = [f"{edge.name.lower()} {signed(points)}" for edge, points in host.modifiers.items()]
    if host.roll:
        total = f"{_total(host)}".replace("-", "−")
        lines.append(Line("Score", total, ", ".join([f"dice {host.roll.total}", *edges])))
    elif not decided:
        lines.append(Line("Modifiers", ", ".join(edges) or "none"))
    if decided:
        lost = _troops(host.ranks, [each.lost for each in host.ranks])
        # Creatures and rebels have only the one name, which may be a plural.
        lines.append(Line("Losses", lost if host.domains or not host.lost else f"{host.lost:,}"))
    return lines


@words
def _battle_joined(fact: BattleJoined, reader: Reader) -> Report:
    enemy = f" with {name_of(reader.view, fact.enemy)}" if fact.enemy else ""
    held = f"{_first_few(fact.forces)} will not move, eat or take orders until the DM has ruled."
    title = f"Battle is joined{enemy}{where(reader.view, fact.place)}"
    return Report(title, held, result="The result waits for the DM")


@words
def _no_battle(fact: NoBattle, reader: Reader) -> Report:
    cause = "The DM has ruled that no blow is struck" if fact.by_the_dm else "Its cause has gone"
    text = f"{cause}, and your troops are free to take orders."
    return Report(f"No battle{where(reader.view, fact.place)}", text)
