"""What these rules add to the realm's forces: a levy's terms, and standing orders to forage."""

from collections.abc import Iterator

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.military.forces import makeup_of
from demesne_rules.realm.military.levies import levy_percent
from demesne_rules.systems.liege.foraging.recruit import Recruited, RecruitingAsked, Yield
from demesne_rules.systems.liege.foraging.standing_orders import StandingOrderAsked
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.views.foraging import burden_lines, consequence_lines

words = Wording()


@words
def _recruiting_asked(fact: RecruitingAsked, reader: Reader) -> Report:
    lines = [Line("Recruits", makeup_of(fact.units))] if fact.units else []
    lines += [
        *_terms(reader.view, fact.source, fact.price),
        *consequence_lines(reader.view, fact.consequences),
    ]
    text = f"They would be ready in {reader.view.calendar.date_name(fact.due)}."
    return Report(f"Recruit from {fact.region}?", text, lines)


@words
def _recruited(fact: Recruited, reader: Reader) -> Report:
    text = reader.aside(reader.view.tables(LiegeTables).news["recruit"]).format(region=fact.region)
    lines = [*_terms(reader.view, fact.source, fact.price), *burden_lines(reader.view, fact.toll)]
    return Report(f"Recruiting in {fact.region}", text, lines)


def _terms(view: World, source: Yield | None, price: int | None) -> Iterator[Line]:
    if source:
        yield Line("Drawn from", f"{source.people:,} people", "; ".join(_working(view, source)))
    if price is not None:
        yield Line("Price", gp(price), "a month's wage, by your own law")


def _working(view: World, source: Yield) -> Iterator[str]:
    tables = view.tables(LiegeTables)
    yield f"1 in {tables.people_per_score} as foot"
    if source.good_country:
        yield (
            f"good country adds {tables.horse_percent}% as horse "
            f"and {tables.wagon_percent}% as wagons"
        )
    if source.asked:
        yield f"you asked for {source.asked:,}"
    if source.at_the_limit:
        yield f"held to {levy_percent(view)}% of your people"


@words
def _standing_order_asked(fact: StandingOrderAsked, reader: Reader) -> Report:
    text = (
        f"It will forage away from home whenever it is down to {counted(fact.low_days, 'day')} of "
        "food, without asking you. Each forage costs a day, adds unrest and is reported to the "
        "land's holder. Without this order it forages only enemy or unclaimed land: with it, it "
        "may start a war. It spares your own realm, and those with whom you have a pact."
    )
    return Report(f"Let {fact.force} live off the land?", text, tone="bad")
