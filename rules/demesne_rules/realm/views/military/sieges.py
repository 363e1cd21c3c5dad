"""Walls, sieges, land taken and plunder."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section, Tone
from demesne_rules.engine.words.text import capital, counted, listed, signed
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import field_dial
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.diplomacy.relations import enemies_of
from demesne_rules.realm.domains.candidates import Group
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import Hex, Region, hexes_of
from demesne_rules.realm.military.combat.tables import WallKind, WarTables
from demesne_rules.realm.military.forces import without_morale, without_morale_of_the_lost
from demesne_rules.realm.military.sieges.homecoming import ForcesTurnedHome
from demesne_rules.realm.military.sieges.occupation import LandTaken, Occupation, SeatOccupied
from demesne_rules.realm.military.sieges.orders import WouldAttackWalls, WouldLift, WouldOpenGates
from demesne_rules.realm.military.sieges.plunder import (
    LandPlundered,
    WouldPlunder,
    prizes_of,
    worth_of,
)
from demesne_rules.realm.military.sieges.pressing import Ending, SiegeEnded, SiegeRolled
from demesne_rules.realm.military.sieges.sieges import (
    Siege,
    chance_to_open,
    holds_out,
    sieges_of,
    weeks_to_come,
)
from demesne_rules.realm.military.sieges.storming import (
    GarrisonSurrendered,
    SiegeLaid,
    TooFewToBesiege,
)
from demesne_rules.realm.military.sieges.tables import SiegeTables
from demesne_rules.realm.military.sieges.walls import walls_at
from demesne_rules.realm.views.figures.figure import Figure, Part, lines_of
from demesne_rules.realm.views.military.attacking import war_warning
from demesne_rules.realm.views.military.scouting import odds_lines
from demesne_rules.realm.views.rulebook import Page

WALLS = {
    WallKind.PALISADE: "a palisade",
    WallKind.TOWN: "town walls",
    WallKind.STONE: "stone walls",
    WallKind.CASTLE: "castle walls",
}
_SIEGE_RULE = (
    "A siege needs more strength than the garrison. Each week the walls' figure falls, and the "
    "gates open if 2d6 then exceeds it. The garrison is fed, and the hex pays nothing."
)

words = Wording()


def _at(view: World, place: str | None) -> str:
    hex_ = view.find(Hex, place or "")
    region = view.find(Region, hex_.region) if hex_ else None
    name = hex_.name if hex_ else ""
    if not name and region and not region.unnamed:
        name = region.name
    return f"{name} (hex {place})" if name else f"hex {place}"


def _weeks(mean: Fraction) -> str:
    return f"{float(mean):.1f} weeks"


def _tone(reader: Reader, gainer: str, loser: str) -> Tone:
    if reader.audience.key == gainer:
        return "good"
    return "bad" if reader.audience.key == loser else "plain"


@words
def _would_attack_walls(fact: WouldAttackWalls, reader: Reader) -> Report:
    view, tables = reader.view, reader.view.tables(WarTables)
    bonus = f"defenders add {tables.walls[fact.walls].bonus} in an assault"
    lines = [
        Line(
            "Your troops",
            f"{sum(f.troops for f in fact.forces):,}",
            listed(f.name for f in fact.forces),
        ),
        Line("Walls", WALLS[fact.walls], bonus),
        *odds_lines(view, fact.garrison, "Your chance in an assault"),
    ]
    if fact.assault:
        text = (
            f"You fight at {signed(-tables.assault.penalty)}, and the loser loses a further "
            f"{tables.assault.extra_losses}% of its troops. A beaten garrison surrenders."
        )
    else:
        text = _SIEGE_RULE
        lines.append(Line("The gates hold on average", _weeks(weeks_to_come(view, fact.walls))))
    text += " Any defenders who keep the field must be fought first."
    if fact.means_war:
        text = f"{war_warning(view, fact.domain, fact.enemy, fact.treaties)}\n\n{text}"
    title = f"{'Assault' if fact.assault else 'Besiege'} {_at(view, fact.place)}?"
    return Report(title, text, lines, tone="bad")


@words
def _siege_laid(fact: SiegeLaid, reader: Reader) -> Report:
    view, siege = reader.view, fact.siege
    besieger, defender = (name_of(view, side) for side in siege.sides)
    text = f"The troops of {defender} are shut in behind {WALLS[siege.walls]}."
    if reader.audience == court(siege.defender):
        text += " They are fed, but the hex pays nothing. /siege relieve sends help."
    elif reader.audience == court(siege.besieger):
        text += " /siege assault storms them, and /siege lift gives it up."
    return Report(
        f"{besieger} besieges {_at(view, fact.place)}",
        text,
        [Line("The gates hold on average", _weeks(fact.weeks))],
        tone=_tone(reader, "", siege.defender),
    )


@words
def _too_few(fact: TooFewToBesiege, reader: Reader) -> Report:
    text = (
        f"A siege needs more strength than the garrison of {name_of(reader.view, fact.defender)}. "
        "Bring more troops and try /siege lay, or risk /siege assault."
    )
    return Report(f"Too few to besiege {_at(reader.view, fact.place)}", text, tone="bad")


@words
def _siege_rolled(fact: SiegeRolled, reader: Reader) -> Report:
    title = f"Week {fact.siege.weeks} of the siege of {_at(reader.view, fact.place)}"
    lines = [Line("The walls' figure", str(fact.to_exceed), "the gates open if 2d6 exceeds it")]
    if fact.next_chance is None:
        return Report(title, "The gates open.", lines, rolls=fact.rolls)
    lines.append(Line("Chance that they open next week", percent(fact.next_chance)))
    return Report(title, reader.aside(["The gates stay shut."]), lines, rolls=fact.rolls)


@words
def _siege_ended(fact: SiegeEnded, reader: Reader) -> Report:
    besieger, defender = (name_of(reader.view, side) for side in fact.siege.sides)
    text = {
        Ending.WITHDRAWN: f"The troops of {besieger} no longer ring the walls.",
        Ending.TOO_FEW: f"The troops of {besieger} are now too few to shut the garrison in.",
        Ending.UNMANNED: f"{defender} no longer has troops behind the walls.",
        Ending.PEACE: f"{besieger} and {defender} are no longer at war.",
    }[fact.how]
    return Report(f"The siege of {_at(reader.view, fact.place)} is over", text)


@words
def _garrison_surrendered(fact: GarrisonSurrendered, reader: Reader) -> Report:
    view = reader.view
    text = f"The troops of {name_of(view, fact.defender)} lay down their arms."
    title = f"{capital(_at(view, fact.place))} opens its gates to {name_of(view, fact.besieger)}"
    tone = _tone(reader, fact.besieger, fact.defender)
    return Report(title, text, net_lines(without_morale(fact.changes)), tone=tone)


@words
def _would_lift(fact: WouldLift, reader: Reader) -> Report:
    text = "Your troops there march home. The war goes on, and a new siege starts from the start."
    lines = [Line("It has lasted", counted(fact.siege.weeks, "week"))]
    return Report(f"Lift the siege of {_at(reader.view, fact.place)}?", text, lines)


@words
def _would_open_gates(fact: WouldOpenGates, reader: Reader) -> Report:
    besieger = name_of(reader.view, fact.siege.besieger)
    text = f"These troops are lost. If no defender is left, {besieger} can then take the land."
    lines = [Line(force.name, counted(force.troops, "soldier")) for force in fact.forces]
    return Report(f"Surrender {_at(reader.view, fact.place)}?", text, lines, tone="bad")


@words
def _turned_home(fact: ForcesTurnedHome, reader: Reader) -> Report:
    lines = [
        Line(f.name, f"marches to hex {f.route[-1]}" if f.route else f"stays in hex {f.hex}")
        for f in fact.forces
    ]
    return Report("Your troops turn for home", lines=lines)


@words
def _seat_occupied(fact: SeatOccupied, reader: Reader) -> Report:
    occupier, holder = (name_of(reader.view, side) for side in fact.occupation.sides)
    text = (
        f"{holder} has no defender there. If none comes, and these troops stay for "
        f"{counted(fact.weeks, 'whole week')}, the land passes to {occupier}."
    )
    title = f"{occupier} occupies {_at(reader.view, fact.place)}"
    return Report(title, text, tone=_tone(reader, *fact.occupation.sides))


@words
def _land_taken(fact: LandTaken, reader: Reader) -> Report:
    view = reader.view
    lines = [
        Line("Land taken", counted(len(fact.hexes), "hex")),
        *net_lines(without_morale_of_the_lost(fact.changes)),
    ]
    if fact.plunder:
        how = "with /siege plunder, until the next turn ends"
        lines.append(Line("It could be plundered for", gp(fact.plunder), how))
    title = f"{name_of(view, fact.victor)} takes {_at(view, fact.place)}"
    text = f"The banner of {name_of(view, fact.loser)} is hauled down."
    return Report(title, text, lines, tone=_tone(reader, fact.victor, fact.loser))


@words
def _land_plundered(fact: LandPlundered, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)} plunders {_at(reader.view, fact.place)}"
    if reader.audience == EVERYONE:
        return Report(title, "The soldiers go from door to door.", tone="bad")
    text = f"The people will not forget it: it counts as {fact.unrest} unrest."
    coin, *others = fact.changes
    return Report(title, text, [coin.line(coin.working), *net_lines(others)])


@words
def _would_plunder(fact: WouldPlunder, reader: Reader) -> Report:
    title = f"Plunder {_at(reader.view, fact.plunder.place)}?"
    return replace(word(fact.plunder, reader), title=title, tone="bad")


def _siege_figure(view: World, siege: Siege) -> Figure:
    besieger, defender = (name_of(view, side) for side in siege.sides)
    chance = percent(chance_to_open(view, siege.walls, siege.weeks + 1))
    return Figure(
        f"Weeks of the siege of hex {siege.hex}",
        siege.weeks,
        _SIEGE_RULE,
        [
            Line("Walls", WALLS[siege.walls], f"from {holds_out(view, siege.walls, 0)}"),
            Line("To exceed next week", str(holds_out(view, siege.walls, siege.weeks + 1))),
            Line("Still to go, on average", _weeks(weeks_to_come(view, siege.walls, siege.weeks))),
        ],
        label=f"Siege of {_at(view, siege.hex)}",
        reads=counted(siege.weeks, "week"),
        note=f"{besieger} against {defender}; {chance} that the gates open next week",
        dial=field_dial(siege, "weeks", most=100),
    )


def _seats(view: World, domain: Domain) -> Iterator[Figure]:
    """Those that are being taken, and those that can be plundered."""
    tables = view.tables(SiegeTables)
    for held in view.all(Occupation):
        if domain.id in held.sides:
            yield Figure(
                f"Occupation of {_at(view, held.hex)}",
                f"{counted(max(1, tables.weeks_to_take - held.weeks), 'week')} to go",
                "An enemy that holds a seat with no defender there takes its land.",
                note=f"by {name_of(view, held.occupier)}",
            )
    for prize in prizes_of(view, domain.id):
        coin, working = worth_of(view, prize)
        if coin and prize.bare_until <= view.week:
            rule = f"Land that you have just taken yields it, for {tables.plunder_unrest} unrest."
            yield Figure(f"Plunder of {_at(view, prize.hex)}", coin, rule, money=True, note=working)


def siege_parts(view: World, domain: Domain) -> Iterator[Part]:
    sieges = [_siege_figure(view, siege) for siege in sieges_of(view, domain.id)]
    yield Part("Sieges", [*sieges, *_seats(view, domain)])


def war_briefing(view: World, domain: Domain, group: Group | None) -> Iterator[Line]:
    if group in (None, Group.ARMY, Group.NEIGHBOURS) and (enemies := enemies_of(view, domain.id)):
        yield Line("At war with", listed(name_of(view, enemy) for enemy in enemies))
    if group in (None, Group.ARMY):
        for part in siege_parts(view, domain):
            yield from lines_of(part.entries)


def siege_list(view: World, domain: Domain) -> Report:
    sieges = [_siege_figure(view, siege) for siege in view.all(Siege)]
    walled = [
        Line(capital(_at(view, hex_.id)), WALLS[walls])
        for hex_ in hexes_of(view, domain.id)
        if (walls := walls_at(view, hex_))
    ]
    text = "" if sieges else "You know of no siege."
    lines = lines_of([*sieges, *_seats(view, domain)])
    return Report("Sieges", text, lines, [Section(f"The walls of {domain.name}", walled)])


def siege_pages(world: World) -> Iterator[Page]:
    war, tables = world.tables(WarTables), world.tables(SiegeTables)
    seat = "a dominion's seat", tables.seat_walls
    places = [*tables.fort_walls.items(), *tables.settlement_walls.items(), seat]
    lines = [
        Line(
            capital(WALLS[kind]),
            f"defenders add {row.bonus}; a siege counts down from {row.holds_out}, and lasts "
            f"{_weeks(weeks_to_come(world, kind))} on average",
            ", ".join(str(place) for place, walls in places if walls is kind),
        )
        for kind, row in war.walls.items()
    ]
    lines += [
        Line("Each week the figure falls by", str(tables.falls_weekly)),
        Line("An assault is fought at", signed(-war.assault.penalty)),
        Line("Its loser loses", f"a further {war.assault.extra_losses}% of its troops"),
    ]
    text = f"Walls need troops in them, and replace the bonus for terrain. {_SIEGE_RULE}"
    yield Page("Walls and sieges", f"{text} A beaten garrison surrenders.", lines)
    yield Page(
        "Conquest and peace",
        "Troops at war that hold a region's seat, with no defender there, take the region, except "
        "for walls that are still manned. When a domain loses its last land, or gives in with "
        "/peace surrender, the victor takes it as a vassal or annexes it with its treasury. "
        "/peace offer ends a war if the other side accepts.",
        [
            Line("A seat must be held for", counted(tables.weeks_to_take, "week")),
            Line("Plunder yields", f"{counted(tables.plunder_months, 'month')} of cash income"),
            Line("Plunder adds", f"{tables.plunder_unrest} unrest"),
            Line("Conquered people give no hirelings for", counted(tables.sullen_weeks, "week")),
            Line("Plundered land is bare for", counted(tables.bare_weeks, "week")),
        ],
    )
