"""How foraging and burning read, to the doer and to the victim."""

from collections.abc import Iterator, Sequence

from demesne_rules.engine.ledger import moved, net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import listed, signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.military.roster import banner, food_for
from demesne_rules.systems.liege.foraging.forage import ForageAsked, Foraged
from demesne_rules.systems.liege.foraging.reach import (
    Consequences,
    LandRaided,
    PactBetrayed,
    RaidGivenUp,
)
from demesne_rules.systems.liege.foraging.torch import Torched, TorchingAsked
from demesne_rules.systems.liege.tables import Deed, LiegeTables
from demesne_rules.systems.liege.unrest.security import Burdened
from demesne_rules.systems.liege.views.policy import forage_rate
from demesne_rules.systems.liege.views.regions import aside, with_changes
from demesne_rules.systems.liege.views.unrest import unrest_lines

words = Wording()

# The topic of the phrases, the title's start, and the verb.
_RAIDS: dict[Deed, tuple[str, str, str]] = {
    "forage": ("foraged", "Foragers", "foraged"),
    "recruit": ("pressed", "Recruiters", "recruited from"),
    "torch": ("torched", "Fire", "torched"),
}


def consequence_lines(view: World, ahead: Consequences) -> Iterator[Line]:
    roll = f"−{view.tables(LiegeTables).burdens[ahead.deed].penalty} on fall's population roll"
    if ahead.deed == "torch":
        roll += ", once a year"
    for region, toll in ahead.tolls.items():
        yield Line(region, f"+{toll.unrest} unrest" if toll.unrest else "no unrest", roll)
    if ahead.victims and ahead.deed != "recruit":
        people = view.tables(LiegeTables).people_per_raider
        yield Line(
            "It takes",
            f"a soldier for each {people:,} people",
            "and more strength than any defenders",
        )
    for victim in ahead.victims:
        name = name_of(view, victim.domain)
        if victim.means_war:
            yield Line(f"This starts a war with {name}.")
        else:
            yield Line(f"{name} will hear of it, and may learn that it was you.")
        if victim.same_realm:
            yield Line(f"{name} is of your own realm.")
        for pact in victim.pacts:
            yield Line(f"This goes against your {pact.kind} with {name}.")


def burden_lines(view: World, burdens: Sequence[Burdened]) -> Iterator[Line]:
    for region, toll, year, changes in burdens:
        if year:
            yield from unrest_lines(changes)
            yield Line("Fall's population roll", signed(-year.penalty(view)), listed(year.burdens))
        elif toll.unrest:
            yield Line(f"Unrest in {region}", f"+{toll.unrest}")
        else:
            yield Line(f"Unrest in {region}", "no more", toll.why)


@words
def _forage_asked(fact: ForageAsked, reader: Reader) -> Report:
    title, rate = f"Forage around hex {fact.place}?", forage_rate(reader.view)
    lines = list(consequence_lines(reader.view, fact.consequences))
    if fact.supplies is None:
        if fact.paid:
            lines.append(Line("Price", rate, "by your own law"))
        text = f"{fact.force} would take food from people who are not yours, and lose a day."
        return Report(title, text, lines, tone="bad")
    supplies = Line("Supplies", f"{fact.supplies:,}")
    if fact.price is None:
        causes = dict.fromkeys(toll.why for toll in fact.consequences.tolls.values() if toll.unrest)
        text = f"This one would add unrest ({'; '.join(causes)})."
        return Report(title, text, [supplies, *lines], tone="bad")
    text = "By your own law, forage is paid for. To buy less, give /forage a number of supplies."
    return Report(title, text, [supplies, Line("Price", gp(fact.price), rate), *lines])


@words
def _foraged(fact: Foraged, reader: Reader) -> Report:
    view = reader.view
    if fact.by_standing_order:
        title, text = f"{fact.force} runs low, and forages in hex {fact.place}", ""
    else:
        place = name_of(view, fact.domain) if fact.at_home else f"hex {fact.place}"
        topic = "forage_home" if fact.at_home else "forage_abroad"
        title = f"Foraging in {place}"
        text = aside(reader, topic, force=fact.force, hex=str(fact.place))
    left = Line("Forages left here until next spring", str(fact.forages_left))
    toll = Section("The toll on the land", [*burden_lines(view, fact.burdens), left])
    result = with_changes(f"{fact.supplies:,} supplies taken", fact.changes)
    return Report(title, text, list(_haul(view, fact)), [toll], result=result)


def _haul(view: World, fact: Foraged) -> Iterator[Line]:
    tables, taken = view.tables(LiegeTables), f"{fact.supplies:,}"
    if fact.found:
        people, found = fact.found
        working = f"{people:,} people ÷ {tables.people_per_score} × {tables.forage_per_score}"
        yield Line("Supplies found", f"{found:,}", working)
        if fact.supplies < found:
            yield Line("Taken", taken, "as you asked")
    else:
        yield Line("Supplies taken", taken, "" if fact.at_home else "the rest is left behind")
    for force, before, after, days in fact.loads:
        yield moved(f"carried by {force}", before, after, f"{food_for(days)} away from home")
    yield from (change.line("the rest") for change in fact.stored)
    if fact.price is not None:
        yield Line("Price", gp(fact.price), f"1 gp for each {tables.supplies_per_gp}")
        yield from net_lines(fact.payment)


def _bare(force: str) -> Line:
    return Line("Forage there", "none until next spring", f"{force} also loses a day's march")


@words
def _torching_asked(fact: TorchingAsked, reader: Reader) -> Report:
    lines = [*consequence_lines(reader.view, fact.consequences), _bare(fact.force)]
    text = "These are your own people's fields." if fact.own_land else "These fields are not yours."
    return Report(f"Torch {listed(fact.consequences.tolls)}?", text, lines, tone="bad")


@words
def _torched(fact: Torched, reader: Reader) -> Report:
    return Report(
        f"The burning of {listed(each.region for each in fact.burdens)}",
        aside(reader, "torch", force=fact.force, hex=str(fact.place)),
        [*burden_lines(reader.view, fact.burdens), _bare(fact.force)],
        tone="bad",
        result=with_changes("No forage there until next spring", fact.changes),
    )


@words
def _raid_given_up(fact: RaidGivenUp, reader: Reader) -> Report:
    people = reader.view.tables(LiegeTables).people_per_raider
    text = (
        f"On another's land that takes a soldier for each {people:,} people, and more strength "
        "than the defenders in their hex. It has lost a day, and done no harm."
    )
    title = f"{fact.force} is too weak to {fact.deed}"
    return Report(title, text, tone="bad", result="A day is lost")


@words
def _land_raided(fact: LandRaided, reader: Reader) -> Report:
    (topic, title, verb), names = _RAIDS[fact.deed], listed(fact.regions)
    lines = list(burden_lines(reader.view, fact.burdens))
    if fact.trespassed:
        who = banner(reader.view, fact.culprit)
        text, result = aside(reader, topic, who=who, region=names), f"{who} {verb} {names}"
        if not text:
            lines.insert(0, Line(result))
        if fact.paid:
            text = f"{text} They paid for what they took.".strip()
    else:
        result = f"A part of {names} that is not yours has been {verb}"
        text = f"{result}."
    result = with_changes(result, fact.changes)
    return Report(f"{title} in {names}", text, lines, tone="bad", result=result)


@words
def _pact_betrayed(fact: PactBetrayed, reader: Reader) -> Report:
    doer, victim = name_of(reader.view, fact.doer), name_of(reader.view, fact.victim)
    deed = f"{_RAIDS[fact.deed][2]} {listed(fact.regions)}"
    lines = [Line(pact.kind.capitalize(), pact.standing(reader.view)) for pact in fact.pacts]
    return Report("Bad faith", f"{doer} has {deed}, despite its pact with {victim}.", lines)
