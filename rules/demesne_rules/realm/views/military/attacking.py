"""Attacks and stances."""

from collections.abc import Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.treaties import Treaty
from demesne_rules.realm.domains.domains import lieges_of, name_of
from demesne_rules.realm.military.combat.sides import side_of
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.field.attacking import AttackAsked, AttackOrdered
from demesne_rules.realm.military.field.meeting import (
    AttackHeldUp,
    EnemyFellBack,
    FellBack,
    NobodyToFight,
)
from demesne_rules.realm.military.field.stances import (
    AttackCalledOff,
    MarchedOnInvader,
    StanceTaken,
)
from demesne_rules.realm.military.forces import ForceStance
from demesne_rules.realm.military.sieges.sieges import weeks_to_come
from demesne_rules.realm.views.military.marching import SETS_OUT, itinerary, packs_filled
from demesne_rules.realm.views.military.roster import force_line, hex_name
from demesne_rules.realm.views.military.scouting import chance_line, odds_lines

STANCES = {
    ForceStance.HOLD: "It defends its hex, behind walls if it has them.",
    ForceStance.ENGAGE: (
        "It keeps the field and attacks enemies in its hex. While it stands on your land with no "
        "other march, it goes after the nearest enemy there, whatever the odds. If a defeat shakes "
        "it, it holds until its morale is back."
    ),
    ForceStance.AVOID: (
        "It falls back a hex from an enemy, unless it has walls. Only a faster enemy catches it: "
        "horse alone outrun foot, and foot outrun wagons."
    ),
}

words = Wording()


def war_warning(view: World, own: DomainId, enemy: DomainId, treaties: Sequence[Treaty]) -> str:
    name = name_of(view, enemy)
    text = f"This means war with {name}, and everyone will hear of it at once."
    if treaties:
        text += f" It ends your {listed(dict.fromkeys(each.name for each in treaties))}."
    text += " Any ally of theirs is called to join them."
    if enemy in lieges_of(view, own):
        text += f" {name} is your overlord, and war alone ends no oath or dues."
    elif own in lieges_of(view, enemy):
        text += f" {name} is your vassal, and war alone ends no oath or dues."
    return text


@words
def _attack_asked(fact: AttackAsked, reader: Reader) -> Report:
    view, attack = reader.view, fact.attack
    enemy = name_of(view, attack.objective.enemy)
    if fact.means_war:
        text = war_warning(view, attack.force.domain, attack.objective.enemy, fact.treaties)
    else:
        text = f"You are at war with {enemy} already."
    if attack.march:
        text += f" {attack.force.name} also fights any enemy that it meets on the way."
    title = f"Attack {enemy} in {hex_name(view, attack.place)}?"
    return Report(title, text, _prospects(view, attack), tone="bad")


@words
def _attack_ordered(fact: AttackOrdered, reader: Reader) -> Report:
    view, force = reader.view, fact.force
    days = f", in {counted(fact.march.ahead.arrives, 'day')}" if fact.march else ""
    return Report(
        f"{force.name} marches against {name_of(view, fact.objective.enemy)}",
        SETS_OUT,
        _prospects(view, fact),
        [packs_filled(force, fact.changes)],
        result=f"To attack {hex_name(view, fact.place)}{days}",
    )


def _prospects(view: World, attack: AttackOrdered) -> list[Line]:
    force, tables = attack.force, view.tables(WarTables)
    strength = f"strength {float(side_of(view, [force]).strength):,g}, morale {force.morale}"
    lines = [Line(force.name, force.makeup, strength)]
    lines += odds_lines(view, attack.in_the_field, "Your chance in the field")
    if attack.on_the_walls:
        lines.append(chance_line(attack.on_the_walls, "Your chance in an assault"))
    if attack.walls:
        bonus = f"defenders add {tables.walls[attack.walls].bonus} in an assault"
        lines.append(Line("Walls", attack.walls, bonus))
        mean = float(weeks_to_come(view, attack.walls))
        siege = f"it lays siege, for {mean:.1f} weeks on average"
        lines.append(
            Line("If they are manned", "it assaults" if attack.objective.assault else siege)
        )
    if plan := attack.objective.plan:
        lines.append(Line("Your plan", plan, f"the DM may give or take up to {tables.plan_limit}"))
    if attack.march:
        named = attack.in_the_field.sightings if attack.in_the_field else ()
        return [*lines, *itinerary(view, attack.march, named)]
    return [*lines, Line("March", "none", "it is there, and attacks at once")]


@words
def _stance_taken(fact: StanceTaken, reader: Reader) -> Report:
    force = fact.force
    text = f"{STANCES[force.stance]} Enemies are the domains with which you are at war."
    return Report(f"{force.name} will {force.stance}", text, result=f"Stance: {force.stance}")


@words
def _marched_on_invader(fact: MarchedOnInvader, reader: Reader) -> Report:
    force, enemy = fact.force, name_of(reader.view, fact.enemy)
    where = f"Troops of {enemy} are in {hex_name(reader.view, force.route[-1])}"
    text = f"{where}, and its stance is to engage."
    return Report(f"{force.name} marches against {enemy}", text, result=where)


@words
def _attack_called_off(fact: AttackCalledOff, reader: Reader) -> Report:
    peace = f"You are no longer at war with {name_of(reader.view, fact.enemy)}"
    text = f"{peace}. It waits in hex {fact.force.hex} for orders."
    return Report(f"{fact.force.name} calls off its attack", text, result=peace)


@words
def _fell_back(fact: FellBack, reader: Reader) -> Report:
    view, force = reader.view, fact.force
    gone = f"It fell back to {hex_name(view, force.hex)}"
    met = f"It met troops of {name_of(view, fact.enemy)} in {hex_name(view, fact.place)}"
    text = f"{met}, and its stance is to avoid. {gone}, where it waits for orders."
    return Report(f"{force.name} avoids battle", text, result=gone)


@words
def _enemy_fell_back(fact: EnemyFellBack, reader: Reader) -> Report:
    place = hex_name(reader.view, fact.place)
    text = "They would not stand and fight. Only a faster force could have caught them."
    title = f"Troops of {name_of(reader.view, fact.enemy)} fall back"
    return Report(title, text, result=f"They have left {place}")


@words
def _nobody_to_fight(fact: NobodyToFight, reader: Reader) -> Report:
    view, force = reader.view, fact.force
    found = f"No troops of {name_of(view, fact.enemy)} are there"
    return Report(
        f"{force.name} stands unopposed in {hex_name(view, force.hex)}",
        f"{found}. It stays until you give it other orders.",
        [force_line(view, force)],
        result=found,
    )


@words
def _attack_held_up(fact: AttackHeldUp, reader: Reader) -> Report:
    cause = f"A battle in {hex_name(reader.view, fact.place)} waits for the DM"
    text = f"{cause}. It attacks in the first turn after the ruling, unless you order otherwise."
    return Report(f"{fact.force.name} waits to attack", text, result=cause)
