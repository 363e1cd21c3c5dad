"""Land that is gained, left undefended, lost or claimed."""

from demesne_rules.engine.ledger import moved, net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.views.incidents import ruling_card, verdict
from demesne_rules.realm.views.rulebook import notes
from demesne_rules.systems.holdings.forts.forts import some_hexes
from demesne_rules.systems.holdings.territory.claims import Claim, ClaimRuled, Disputing, HexAwarded
from demesne_rules.systems.holdings.territory.lapsing import Deadline, LandLapsed, LapseWarned
from demesne_rules.systems.holdings.territory.territory import TerritoryChanged

words = Wording()

_SEE_FORTS = Line("/fort list shows what each fort lacks.")


def when_lost(deadline: Deadline) -> str:
    lost = "the first is lost" if deadline.first_of_several else "lost"
    if deadline.weeks == 1:
        return f"{lost} when turn {deadline.turn} ends"
    soonest = f"{lost} in {counted(deadline.weeks, 'week')}"
    if deadline.turn > deadline.open_turn:
        return f"{soonest}, but not before turn {deadline.turn} ends"
    return soonest


@words
def _territory_changed(fact: TerritoryChanged, reader: Reader) -> Report:
    lines = [moved("hexes of territory", fact.before, fact.after), *net_lines(fact.changes)]
    if fact.gained:
        lines.append(Line("Gained", some_hexes(fact.gained)))
    if not (fact.kept or fact.slipping):
        return Report("Your territory grows", lines=lines, tone="good")
    if fact.kept:
        lines.append(Line("No longer defended, but still yours", some_hexes(fact.kept)))
    if fact.slipping:
        grace = counted(fact.grace, "week")
        when = f"lost after {grace} of this, but not before turn {fact.last_turn} ends"
        lines.append(Line("No longer defended", some_hexes(fact.slipping), when))
    return Report("Land lies undefended", lines=[*lines, _SEE_FORTS], tone="bad")


@words
def _lapse_warned(fact: LapseWarned, reader: Reader) -> Report:
    lines = [
        Line("Undefended", some_hexes(fact.hexes), when_lost(fact.deadline)),
        *(Line("At stake", project.name) for project in fact.at_stake),
        _SEE_FORTS,
    ]
    return Report("Land will be lost", lines=lines, tone="bad")


@words
def _land_lapsed(fact: LandLapsed, reader: Reader) -> Report:
    text = "No patrol has been seen there for too long, and it answers to you no more."
    lines = [Line("Lost", some_hexes(fact.hexes)), *net_lines(fact.changes)]
    result = " · ".join(line.plain for line in lines)
    return Report("Land is lost", text, lines, tone="bad", result=result)


@words
def _disputing(fact: Disputing, reader: Reader) -> Report:
    text = "They keep it until the DM rules, and are told only if they lose it."
    return Report(f"Claim hex {fact.place} from {name_of(reader.view, fact.holder)}?", text)


@words
def _claim(claim: Claim, reader: Reader) -> Report:
    view = reader.view
    hex_ = view.get(Hex, claim.hex)
    effects = [] if hex_.cleared else ["clear it"]
    if hex_.holder and hex_.holder != claim.domain:
        effects.append(f"take it from {name_of(view, hex_.holder)}")
    if hex_.fort and hex_.holder != claim.domain:
        effects.append(f"give them its {hex_.fort.title()}")
    lines = [
        Line("Approving will", " and ".join(effects) or "change nothing"),
        Line("Land", hex_.terrain, notes(hex_.name, counted(hex_.people, "person"))),
    ]
    return ruling_card(claim, view, f"Ruling: {claim.realm(view)} claims hex {claim.hex}", lines)


def _made_good(fact: ClaimRuled | HexAwarded, reader: Reader) -> str:
    return f"{name_of(reader.view, fact.domain)} makes good its claim to hex {fact.place}"


@words
def _claim_ruled(fact: ClaimRuled, reader: Reader) -> Report:
    title = _made_good(fact, reader) if fact.won else f"The claim to hex {fact.place} fails"
    return verdict(fact, reader, title, "")


@words
def _hex_awarded(fact: HexAwarded, reader: Reader) -> Report:
    text = "The DM has ruled that it is no longer yours."
    return Report(_made_good(fact, reader), text, net_lines(fact.changes), tone="bad")
