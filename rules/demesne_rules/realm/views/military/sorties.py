"""The odds of troops who are sent against monsters or rebels, and the rules for it."""

from collections.abc import Iterator
from math import ceil

from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, listed, signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.incidents.sorties import Odds, SortieAsked, why_none_go
from demesne_rules.realm.military.combat.reckoning import is_overwhelming, modifiers
from demesne_rules.realm.military.combat.sides import Side
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Arm, makeup_of
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.views.rulebook import Page

words = Wording()

_MOST_FORCES = 8


def _strength(side: Side) -> str:
    return f"{float(side.strength):,.1f}".removesuffix(".0")


def _days(days: int) -> str:
    return f"{counted(days, 'day')} away" if days else "on the spot"


def odds_lines(view: World, odds: Odds) -> list[Line]:
    if not odds.going:
        return [
            Line("Troops who can get there", "none", why_none_go(view, odds)),
            _need(view, odds),
        ]
    troops = makeup_of([unit for force in odds.forces for unit in force.units])
    return [
        Line("Troops who can get there", troops, _days(max(days for _, days in odds.going))),
        Line("Their chance", f"{float(odds.chance):.1%}", _working(view, odds)),
        *([_need(view, odds)] if odds.lacking else []),
    ]


def _working(view: World, odds: Odds) -> str:
    tables, fight = view.tables(WarTables), odds.fight
    strengths = f"strength {_strength(fight.attacker)} against {_strength(fight.defender)}"
    if is_overwhelming(tables, fight):
        return f"{strengths}, so the weaker side is scattered without a roll"
    attack, defence = modifiers(tables, fight)
    edges = [*attack.items(), *((edge, -points) for edge, points in defence.items())]
    return ", ".join([strengths, *(f"{signed(n)} for {edge.name.lower()}" for edge, n in edges)])


def _need(view: World, odds: Odds) -> Line:
    tables, more = view.tables(WarTables), " more" if odds.going else ""
    label = "For two chances in three"
    arms = [arm for arm in (Arm.LIGHT_FOOT, Arm.HEAVY_FOOT) if tables.strength[arm]]
    ways = [f"{ceil(odds.lacking / tables.strength[arm]):,}{more} {arm}" for arm in arms]
    return Line(label, listed(ways, "or") if ways else f"{odds.lacking:,}{more} strength")


@words
def _asked(fact: SortieAsked, reader: Reader) -> Report:
    view, odds = reader.view, fact.odds
    foes = listed(dict.fromkeys(each.name for each in odds.fight.defender.contingents))
    dice = view.one(CampaignSettings).battle_dice
    text = "The dice settle it." if dice else "The DM will name the winner."
    if any(force.hex != odds.fight.hex for force in odds.forces):
        text += " Those who go cannot march again until they have been there and back."
    going = [Line(force.name, force.makeup, _days(days)) for force, days in odds.going]
    staying = [Line(force.name, why.value) for force, why in odds.staying]
    parts = {"Who goes": going, "Who stays": staying}
    sections = [Section(title, _first_few(lines)) for title, lines in parts.items() if lines]
    title = f"Attack the {foes} in hex {fact.place}?"
    return Report(title, text, odds_lines(view, odds), sections)


def _first_few(lines: list[Line]) -> list[Line]:
    rest = lines[_MOST_FORCES:]
    return [*lines[:_MOST_FORCES], Line(f"and {counted(len(rest), 'other')}")] if rest else lines


def sortie_pages(world: World) -> Iterator[Page]:
    war = world.tables(WarTables)
    text = (
        "Troops sent against monsters or rebels attack them in an ordinary battle. Every force "
        "goes that can get there in time, unless it is marching, besieged, abroad or told to avoid "
        "battle, or those nearer are overwhelming. "
        "Beaten monsters are gone and a beaten revolt is suppressed. If they win, the "
        "threat runs its course."
    )
    lines = [
        Line("Troops come from", f"up to {counted(war.foes.reach_days, 'day')} away"),
        Line("A rebel or militiaman", f"strength {war.foes.rebel}", f"morale {war.morale.rebels}"),
        Line("A creature's morale", f"{war.morale.monsters}"),
        Line("A lair's unknown dweller", f"CR {war.foes.unknown_cr}"),
        Line("Two chances in three", f"{war.foes.good_odds}% or better"),
    ]
    creatures = ", ".join(f"CR {cr}: {each:,}" for cr, each in war.foes.creatures.items())
    yield Page(
        "Monsters and rebels", text, lines, [Section("A creature's strength", [Line(creatures)])]
    )
