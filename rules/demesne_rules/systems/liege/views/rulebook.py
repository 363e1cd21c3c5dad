"""This system's pages of the rules."""

from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital, counted, signed, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.rulebook import Page, dice, names, rolled, totals
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import DEED_NOUNS, Burden, Deed, LiegeTables
from demesne_rules.systems.liege.views.unrest import yield_in_revolt

_RAIDERS = {
    "seen": "Foraging or torching another's land starts a war, and so names the raider.",
    "always": "Foraging or torching another's land starts a war. The victim learns who it was.",
    "never": "The victim does not learn who it was, so no war follows.",
}
_PENALTIES: dict[Deed, str] = {
    "forage": "Each forage that year",
    "recruit": "Each levy that year",
    "torch": "Torched, however often",
}


def pages(world: World) -> Iterator[Page]:
    tables, settings = world.tables(LiegeTables), world.one(LiegeSettings)
    yield from _year(world, tables, settings)
    yield from _deeds(world, tables, settings)
    trade = world.has_rules_for(Subject.INCOME) or world.has_rules_for(Subject.VISITORS)
    yield Page(
        "Pacts",
        "Offer one with /pact propose. A retinue visits in the next spring, and the pact is sealed "
        "and made public in the summer after, unless you both seal it at once. Either side can "
        "end it.",
        [
            Line("Alliance or marriage", "your forces are not hostile to each other"),
            Line(
                "Trade agreement",
                "each side gains a trade route",
                "" if trade else "the DM decides what it brings",
            ),
        ],
    )
    yield Page(
        "Policy",
        "Feudal custom lets you take food and recruits by right. /policy asks the DM to allow "
        "another way of governing, in your own words. Paying spares the unrest, but not the "
        "penalty on the population roll. You may break your own law for one order, with unpaid.",
        [
            Line("Paid forage", f"1 gp for {tables.supplies_per_gp:,} supplies"),
            Line("Paid recruits", "a month's wage each, once"),
        ],
    )


def _year(world: World, tables: LiegeTables, settings: LiegeSettings) -> Iterator[Page]:
    where = "for each region" if settings.local_weather else "once for the whole map"
    weather = [
        Line(row.name, rolled(tables.weather, row), f"harvest on {dice(row.next)}")
        for row in tables.weather.rows
    ]
    harvests = [
        Line(row.name, totals(row), f"population on {dice(row.next)}")
        for row in tables.harvest.rows
    ]
    census = [
        Line(row.name, totals(row), f"{signed(row.percent)}% of the people" if row.percent else "")
        for row in tables.population.rows
    ]
    penalties = [
        Line(label, signed(-tables.burdens[deed].penalty)) for deed, label in _PENALTIES.items()
    ]
    yield Page(
        "Weather, harvest and population",
        f"Weather is rolled in winter, {where}. It sets the dice for each region's harvest in "
        "spring, and that sets the dice for its population in fall. A total past either end of a "
        "table reads the nearest row.",
        sections=[
            Section("Weather", weather),
            Section("Harvest", harvests),
            Section("Population", census),
            Section("On the population roll", penalties),
        ],
    )
    sickness, spread = tables.sickness, tables.plague_spread
    when = "a turn later" if settings.plague_delay else "at once"
    yield Page(
        "Plague",
        f"Each inhabited region rolls for an outbreak in winter, and rolls its spread {when}. Each "
        "spread adds a marker there and one next door, and rolls again. /quarantine, in a region "
        "that you hold securely, spares the neighbours.",
        [
            Line("An outbreak", rolled(tables.plague, tables.plague["outbreak"])),
            Line("It spreads", rolled(spread, spread["spreads"])),
            Line("Longest chain", counted(sickness.longest_chain, "roll")),
            Line("Each marker kills", f"{sickness.percent_per_marker}%", "in fall"),
            Line("Markers then removed", dice(sickness.abates)),
            Line("Quarantine", f"{sickness.quarantine_unrest} unrest", "at once, and each winter"),
        ],
    )
    yield Page(
        "Unrest and revolt",
        "In fall a region revolts on a d10 at or under its unrest. It then gives "
        f"{yield_in_revolt(world)}. It ends when /suppress succeeds, which halves the unrest, or "
        "at the next fall's roll if that raises no new one, which does not. In a region that "
        "you hold securely, your first forage and first levy of each year add none.",
        list(_unrest(tables, settings)),
    )


def _unrest(tables: LiegeTables, settings: LiegeSettings) -> Iterator[Line]:
    for deed, noun in DEED_NOUNS.items():
        yield Line(capital(with_article(noun)), signed(tables.burdens[deed].unrest))
    yield Line("Each percent of decline", "+1")
    if settings.plague_unrest:
        yield Line("Each percent dead of plague", "+1")
    yield Line("Each percent of growth", "−1")
    if settings.unrest_decay:
        yield Line("A quiet year", signed(-settings.unrest_decay))
    yield Line("Rebels", "1d20% of the people", f"at least {settings.fewest_rebels:,}")
    weeks = counted(settings.secure_weeks, "week")
    yield Line("Held securely after", weeks, "with no revolt or hostile force")


def _deeds(world: World, tables: LiegeTables, settings: LiegeSettings) -> Iterator[Page]:
    per_score = counted(tables.people_per_score, "person")
    reach = [
        Line("Reach", counted(tables.forage_miles, "mile")),
        Line("Reach with horse", counted(tables.forage_miles_with_horse, "mile")),
    ]
    yield Page(
        "Foraging",
        "/forage gathers supplies from the hexes in a force's reach, and costs a day's march. "
        + _RAIDERS[settings.name_raiders],
        [
            Line("Supplies", f"{tables.forage_per_score:,} for each {per_score}"),
            *reach,
            Line("A hex can bear it", counted(tables.forages_per_hex, "time"), "until spring"),
            Line("A force abroad forages at", f"{counted(tables.low_days, 'day')} of food"),
            Line(
                "On another's land",
                f"a soldier for each {tables.people_per_raider:,} people",
                "and more strength than its defenders; torching takes the same",
            ),
            *_burden(tables.burdens["forage"]),
        ],
    )
    whose = "any people among whom a force stands" if settings.recruit_abroad else "your own people"
    yield Page(
        "Recruiting",
        f"/recruit calls up a levy from {whose}, in a region that is not in revolt. Levies draw no "
        "wages, and those who fall are lost from the people. At most a tenth of your people can "
        "be called up at once.",
        [
            Line("Light foot", f"1 for each {per_score}"),
            Line("They muster in", counted(tables.muster_weeks, "week")),
            Line("Good country", names(tables.good_country)),
            Line("It adds as horse", f"{tables.horse_percent}%"),
            Line("It adds as wagons", f"{tables.wagon_percent}%"),
            *_burden(tables.burdens["recruit"]),
        ],
    )
    yield Page(
        "Torching",
        "/torch burns the land in a force's reach, so that nobody can forage there until spring. "
        "It costs a day's march, and you can torch a region once a turn. "
        + _RAIDERS[settings.name_raiders],
        [*reach, *_burden(tables.burdens["torch"])],
    )


def _burden(burden: Burden) -> list[Line]:
    return [
        Line("Unrest", signed(burden.unrest)),
        Line("The region's population roll", signed(-burden.penalty)),
    ]
