"""How oaths, the salt tax and the Call to Arms read."""

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.rulers import ruler_name
from demesne_rules.systems.dominion.confidence.bands import percent
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals import fealty, war
from demesne_rules.systems.dominion.vassals.lordship import Dues

words = Wording()

_AFTER_AN_OATH = (
    "The salt tax stops after this month. Any arrears stand until paid with /domain pay."
)
_MANNERS = {
    Dues.COIN: "pays in coin and services, and clears any arrears as it can",
    Dues.TROOPS: "counts its troops' wages against what it owes",
    Dues.WITHHELD: "withholds what it owes",
}


def duties(view: World, start: str = "from next month") -> list[Line]:
    tables = view.tables(DominionTables)
    return [
        Line("Salt tax", f"{percent(tables.salt_tax)} of all income", start),
        Line("Duty visits", f"{tables.duty_visits} a year"),
    ]


def _oath_title(view: World, oath: fealty.Oath | fealty.OathSworn) -> str:
    return f"An oath from {name_of(view, oath.vassal)} to {name_of(view, oath.liege)}"


@words
def _would_swear(fact: fealty.WouldSwear, reader: Reader) -> Report:
    view = reader.view
    return Report(f"Offer your oath to {name_of(view, fact.liege)}?", lines=duties(view))


@words
def _oath(oath: fealty.Oath, reader: Reader) -> Report:
    view = reader.view
    wish = "offers you fealty" if oath.domain == oath.liege else "asks you to swear fealty"
    text = f"A messenger from {ruler_name(view, oath.asked_by())} {wish}."
    return Report(_oath_title(view, oath), text, duties(view))


@words
def _oath_sworn(fact: fealty.OathSworn, reader: Reader) -> Report:
    view = reader.view
    vassal, liege = ruler_name(view, fact.vassal), ruler_name(view, fact.liege)
    text = f"Before witnesses, {vassal} kneels to {liege}."
    return Report(
        _oath_title(view, fact), text, () if reader.audience == EVERYONE else duties(view)
    )


def _ending(view: World, fact: fealty.OathEnded) -> str:
    verb = "is released from" if fact.released else "renounces"
    return f"{name_of(view, fact.vassal)} {verb} its oath to {name_of(view, fact.liege)}"


@words
def _oath_would_end(fact: fealty.OathWouldEnd, reader: Reader) -> Report:
    text = f"Everyone will hear of it. {_AFTER_AN_OATH}"
    return Report(f"{_ending(reader.view, fact.ending)}?", text, tone="bad")


@words
def _oath_ended(fact: fealty.OathEnded, reader: Reader) -> Report:
    alone = f"{name_of(reader.view, fact.vassal)} now stands alone."
    text = alone if reader.audience == EVERYONE else _AFTER_AN_OATH
    return Report(_ending(reader.view, fact), text, tone="bad")


@words
def _would_withhold(fact: fealty.WouldWithhold, reader: Reader) -> Report:
    liege = name_of(reader.view, fact.liege)
    text = f"{liege} will be told. All of it, services too, is then owed in coin."
    return Report("Withhold the salt tax?", text, tone="bad")


@words
def _troop_dues(offer: fealty.TroopDues, reader: Reader) -> Report:
    text = "Your vassal would keep troops for you, and count their wages against the salt tax."
    title = f"Troops from {name_of(reader.view, offer.vassal)} in place of salt tax"
    return Report(title, text, [Line("Their wages now", f"{gp(offer.wages)} a month")])


@words
def _dues_changed(fact: fealty.DuesChanged, reader: Reader) -> Report:
    text = f"From next month, {name_of(reader.view, fact.vassal)} {_MANNERS[fact.how]}."
    return Report(f"The salt tax due to {name_of(reader.view, fact.liege)}", text)


def _war_wages(view: World) -> Line:
    return Line("Troops' wages", f"×{view.one(DominionSettings).war_wages}", "until /stand-down")


def _call_lines(view: World, call: war.CalledToArms) -> list[Line]:
    lines = [_war_wages(view)]
    if call.vassals:
        names = listed(name_of(view, vassal) for vassal in call.vassals)
        lines.append(Line("Troops asked", f"{call.troops:,}", f"from {names}"))
    return lines


@words
def _would_call(fact: war.WouldCallToArms, reader: Reader) -> Report:
    lines = _call_lines(reader.view, fact.call)
    return Report("Issue a Call to Arms?", "Everyone will hear of it.", lines)


@words
def _called(fact: war.CalledToArms, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)} calls to arms"
    text = reader.aside(["The war arrow goes from door to door."])
    if reader.audience == EVERYONE:
        return Report(title, text, tone="bad")
    lines = _call_lines(reader.view, fact)
    return Report(title, text, lines, result=" · ".join(line.plain for line in lines))


@words
def _summons(summons: war.Summons, reader: Reader) -> Report:
    view = reader.view
    text = f"Your liege, {ruler_name(view, summons.liege)}, calls for troops, led and paid by you."
    own = f"you have {war.troops_of(view, summons.domain):,}"
    lines = [Line("Troops asked", f"{summons.troops:,}", own), _war_wages(view)]
    return Report(f"A Call to Arms for {name_of(view, summons.domain)}", text, lines, tone="bad")


@words
def _call_answered(fact: war.CallAnswered, reader: Reader) -> Report:
    line = Line("Troops pledged", f"{fact.pledged:,}", f"of {fact.asked:,} asked")
    title = f"{name_of(reader.view, fact.domain)} answers the Call to Arms"
    return Report(title, lines=[line], tone="good")


@words
def _call_refused(fact: war.CallRefused, reader: Reader) -> Report:
    return Report(f"{name_of(reader.view, fact.domain)} refuses the Call to Arms", tone="bad")


@words
def _stood_down(fact: war.StoodDown, reader: Reader) -> Report:
    text = "Wages return to normal from next month."
    if fact.enemies:
        enemies = listed(name_of(reader.view, enemy) for enemy in fact.enemies)
        text = f"Its Call to Arms is over, but it is still at war with {enemies}."
    elif reader.audience == EVERYONE:
        text = "The banners are furled."
    return Report(f"{name_of(reader.view, fact.domain)} stands down", text)


@words
def _liege_stood_down(fact: war.LiegeStoodDown, reader: Reader) -> Report:
    text = "Your troops are no longer needed. /stand-down ends your own Call to Arms."
    return Report(f"{name_of(reader.view, fact.liege)} has stood down", text)
