"""This system's pages of the rules."""

from collections.abc import Iterator

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital, counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.rulebook import (
    Page,
    dice,
    names,
    notes,
    rolled,
    share,
    totals,
)
from demesne_rules.systems.dominion.economy.growth import settlers_only
from demesne_rules.systems.dominion.events.odds import in_play
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import (
    HIGHEST_SCORE,
    LOWEST_SCORE,
    Band,
    DominionTables,
    EventRow,
)
from demesne_rules.systems.dominion.vassals.lordship import Way
from demesne_rules.systems.dominion.vassals.titles import requirement
from demesne_rules.systems.dominion.views.succession import REACTIONS

_ITEMS = {
    "holiday": "A season's first extra holiday",
    "tournament": "A tournament",
    "holiday_skipped": "Skipping an expected holiday",
    "disaster": "A disaster",
    "bad_event": "Any other bad event",
    "good_event": "A good event",
    "high_tax": "Each gp of tax above normal, monthly",
    "no_tax": "Taking no tax, monthly",
    "tithe_unpaid": "An unpaid tithe, monthly",
}
_NEEDS = {
    "sea": "needs a coast",
    "mountains": "needs mountains",
    "resource": "needs a resource",
    "route": "needs a trade route",
}
_EFFECTS = {
    "harm": "costs income",
    "boom": "doubles growth",
    "resource lost": "ends a resource",
    "resource found": "adds a resource",
    "route lost": "ends a trade route",
    "route found": "adds a trade route",
    "official": "the steward dies",
    "uprising": "any militia takes the field",
    "spies": "plants spies",
    "guest": "brings guests",
    "ambush": "costs troops and coin",
}
_WAYS = {
    Way.FOUNDING: "unclaimed land, sworn to nobody",
    Way.LAND_GRANT: "a liege's land, held as their vassal",
    Way.COLONIZATION: "unclaimed land, settled in a liege's name",
    Way.ENFEOFFMENT: "the people call on you to rule them",
    Way.CONQUEST: "another domain's land, taken by force",
}
_DRAWS = {
    "weighted": "Each year's events are drawn in secret, the likelier ones more often.",
    "raw": "Each year, every event's chance is rolled in secret.",
    "manual": "No events are drawn: the DM chooses them.",
}


def pages(world: World) -> Iterator[Page]:
    tables, settings = world.tables(DominionTables), world.one(DominionSettings)
    yield Page(
        "Ways to a dominion",
        "Give one as the way of /domain found. The DM must agree, and so must any liege.",
        [Line(capital(way), meaning) for way, meaning in _WAYS.items()],
    )
    yield from _money(tables, settings)
    yield _growth(world, tables, settings)
    yield from _confidence(world, tables, settings)
    yield from _court(world, tables, settings)
    yield from _events(world, tables, settings)


def _money(tables: DominionTables, settings: DominionSettings) -> Iterator[Page]:
    lapse = "and what is left is lost at the month's end" if settings.services_expire else "first"
    steward = [
        Line(
            "A steward is needed above",
            f"{gp(tables.steward_threshold)} a month",
            "of all income, services and salt tax included",
        ),
        Line("A steward's wage", f"{gp(settings.steward_wage)} a month"),
    ]
    yield Page(
        "Income and tax",
        "Every family gives services, tax and the yield of its region's resources each month. "
        f"Services pay for holidays and guests, {lapse}. A month's people, tax, dues and band of "
        "confidence are fixed on its first day. Only levies and sieges count at once.",
        [
            Line("Services", f"{gp(tables.standard_income)} a family"),
            Line("Normal tax", f"{gp(tables.normal_tax)} a family", "change it with /tax"),
            Line("Highest tax", f"{gp(tables.highest_tax)} a family"),
            Line("XP", "1 for each gp of tax and resources", "none for salt tax received"),
            Line(
                "A month may spend",
                f"{settings.spendable_percent}% of its opening treasury",
                "and all that comes in during it; wages ignore this limit",
            ),
            *(steward if settings.steward else ()),
        ],
    )
    source = "from coin and services alike" if settings.dues_in_kind else "from services first"
    yield Page(
        "Fealty and dues",
        f"Dues are taken from all income, your vassals' salt tax included, {source}. Salt tax that "
        "is withheld becomes a debt. While the tithe is unpaid, no cleric will serve. Nobody "
        "swears to a lower title or in a circle, and silence refuses an oath.",
        [
            Line("Salt tax", share(tables.salt_tax), "to your liege"),
            Line("Tithe", share(tables.tithe), "to the church"),
            Line("Duty visits", f"{tables.duty_visits} a year", "to your liege"),
        ],
    )
    yield Page(
        "Musters and war",
        "A liege may call vassals to arms, and they may refuse. A silent vassal answers if it has "
        "the troops, which stay under its own command. In any month in which levies stand, income "
        "falls by the largest share of the people who were under arms at once.",
        [
            Line("Most who can muster", "a tenth of the people"),
            Line(
                "Wages in war", f"×{settings.war_wages}", "for a month that starts or ends at war"
            ),
            Line(
                "Collecting by force",
                f"{counted(tables.families_a_soldier, 'family')} a soldier",
                "when the people pay nothing; levies do not count, and the DM rules on it",
            ),
        ],
    )


def _growth(world: World, tables: DominionTables, settings: DominionSettings) -> Page:
    lines = [Line(f"{totals(row)} families", f"{row.percent}%") for row in tables.growth.rows]
    if settlers_only(world):
        lines.append(Line("Larger regions", "by the fall's roll alone"))
    else:
        lines.append(Line("Larger regions", f"{settings.large_growth}%"))
        if settings.random_growth:
            lines.append(Line("By chance", "±1d10 families", "even odds; a loss stops at a tenth"))
    if settings.most_families:
        lines.append(Line("It stops at", f"{settings.most_families:,} families"))
    counts = tables.resource_count
    return Page(
        "Growth",
        "Each region grows monthly, by the families with which it began the month, rounded down.",
        lines,
        [
            Section(
                "A new region has",
                [Line(counted(row.count, "resource"), rolled(counts, row)) for row in counts.rows],
            )
        ],
    )


def _confidence(world: World, tables: DominionTables, settings: DominionSettings) -> Iterator[Page]:
    items = dict(_ITEMS)
    if settings.steward:
        items["no_steward"] = "Lacking a needed steward, monthly"
    if world.has_rules_for(Subject.UNREST):
        items["unrest"] = "Each point of unrest gained"
    if world.has_rules_for(Subject.WILDERNESS):
        items["report_ignored"] = "An ignored report"
    if world.has_rules_for(Subject.VISITORS):
        items["quest_done"] = "A finished quest"
    reset = " Each new year, the score returns to its base." if settings.yearly_reset else ""
    moves = [Line(label, signed(getattr(settings, item))) for item, label in items.items()]
    if world.has_rules_for(Subject.PACTS):
        moves.append(Line("Breaking a marriage", signed(-tables.marriage_broken), "and a check"))
    monthly = Line("Checked monthly below", str(tables.trouble))
    yield Page(
        "Confidence",
        "The score moves with what you do, but only a check changes the band in force. There is a "
        f"check at the year's turn, and on a disaster, a skipped holiday or an invasion.{reset}",
        [
            Line("Base", dice(tables.base_confidence), "plus the ruler's six ability scores"),
            Line("Scores that are not given", dice(tables.ability_scores)),
            Line("Most from one item", f"±{tables.item_cap}"),
            Line("Most in a month", f"±{tables.monthly_cap}"),
            *([monthly] if settings.monthly_checks else []),
        ],
        [Section("What moves it", moves)],
    )
    yield Page(
        "Bands of confidence",
        "A band stays in force until the next check, whatever the score does.",
        [Line(str(band), totals(band), _effects(band)) for band in reversed(tables.bands.rows)],
    )
    chances = [Line(capital(kind), f"{n}%") for kind, n in tables.reaction_chance.items()]
    reactions = [
        Line(f"Score {totals(row)}", names(REACTIONS[each][0] for each in row.reactions))
        for row in tables.removal.rows
    ]
    yield Page(
        "A change of ruler",
        "The people may react when a ruler is removed. Violence brings the lowest band at once. "
        "A Turbulent domain without a player overthrows its ruler at the year's turn, unless "
        "the campaign's settings say otherwise.",
        [Line("A favorable or unfavorable reaction", f"±{tables.reaction}", "at the next check")],
        [
            Section("Chance of a reaction, by the old ruler", chances),
            Section("On a d20 of 1–5, 6–10, 11–15 and 16–20", reactions),
        ],
    )


def _effects(band: Band) -> str:
    return notes(
        f"income {share(band.income)}",
        f"{share(band.afield)} with the militia afield" if band.afield is not None else "",
        f"tax {share(band.tax)}",
        f"spies found {band.spy_found}%" if band.spy_found else "",
        f"disasters averted {band.disaster_averted}%" if band.disaster_averted else "",
        f"{share(band.militia)} form a militia" if band.militia else "",
        f"clans aid it {band.clans_aid}%" if band.clans_aid else "",
        f"lawless roads ×{band.lawless}" if band.lawless else "",
        f"−{band.monthly_loss} a month" if band.monthly_loss else "",
        f"{band.slump_in_6} in 6 to drop a tenth" if band.slump_in_6 else "",
        f"never below {band.floor}" if band.floor > LOWEST_SCORE else "",
        f"at most {band.ceiling} until the ruler goes" if band.ceiling < HIGHEST_SCORE else "",
        f"+{band.next_check} at the next check" if band.next_check else "",
    )


def _court(world: World, tables: DominionTables, settings: DominionSettings) -> Iterator[Page]:
    titles = tables.titles.items()
    yield Page(
        "Titles",
        "Titles are earned by vassals and conquests, and granted from above. /title shows what "
        "you qualify for. Each seat taken is a conquest. A ruler who loses or leaves a domain "
        "keeps the title, and a conqueror does not inherit it.",
        [
            Line(
                title.shown,
                rank.dominion,
                notes(
                    requirement(world, title),
                    rank.address,
                    f"appoints up to {rank.appoints.shown}" if rank.appoints else "",
                ),
            )
            for title, rank in titles
        ],
    )

    def holiday(label: str, price: int, *months: int) -> list[Line]:
        when = " and ".join(f"month {month}" for month in months if month)
        return [Line(label, gp(price), when)] if when else []

    church = (settings.first_church_month, settings.second_church_month)
    kings = holiday("King's holiday", tables.kings_holiday, settings.kings_month)
    yield Page(
        "Holidays and tournaments",
        "Prices are for each family. The people expect the church's holidays, and the King's "
        "in his own land and all his vassals'. It comes once a year, and earlier if he declares "
        "it with /declare-holiday. Months count from the start of fall.",
        [
            *holiday("Church holiday", tables.church_holiday, *church),
            *(kings or [Line("King's holiday", gp(tables.kings_holiday), "when he declares it")]),
            Line("Tournament", f"at least {gp(settings.tournament_rate)}", "in coin, plus guests"),
        ],
        [Section("A holiday of your own", [Line(t.shown, gp(rank.holiday)) for t, rank in titles])],
    )
    yield Page(
        "Guests",
        "The host pays by the day, for the highest title among the guests. A silent host receives "
        "another ruler only if spare services cover the cost.",
        [
            *(Line(title.shown, gp(rank.visit)) for title, rank in titles if not title.princely),
            Line("A prince", f"{gp(tables.prince_day)} more", "than his landed title, or a baron"),
            Line("Each other titled guest", f"{gp(tables.retinue_day)} more"),
        ],
    )


def _events(world: World, tables: DominionTables, settings: DominionSettings) -> Iterator[Page]:
    yearly = Line("Events a year", dice(tables.events_a_year), "one disaster at most")
    yield Page(
        "Dominion events",
        f"{_DRAWS[settings.events]} The DM sees each one first, and may change it.",
        [
            *([yearly] if settings.events == "weighted" else []),
            Line("A disaster kills", f"{dice(tables.disaster_deaths_percent)}% of the people"),
            Line("A disaster costs", f"{share(tables.disaster_loss)} of a month's income"),
            Line("Lesser harm costs", f"{share(tables.minor_loss)} of a month's income"),
            Line("Doubled growth lasts", counted(tables.boom_months, "month")),
            Line("A spy ring has", dice(tables.spy_agents, "agents")),
            Line("A great guest stays", dice(tables.guest_days, "days")),
            Line("With a retinue of", dice(tables.guest_retinue)),
            Line("And is one of", working=names(title.shown for title in tables.guest_titles)),
            Line("Lawless roads take", f"{dice(tables.lawless_troops_percent)}% of the troops"),
        ],
    )
    for name, rows in (("Natural", tables.natural), ("Unnatural", tables.unnatural)):
        possible = in_play(world, rows)
        yield Page(f"{name} events", "Each with its chance.", list(map(_event, possible)))


def _event(row: EventRow) -> Line:
    market = f"a resource pays {signed(row.percent)}% for a month"
    remarks = notes(
        row.kind or "",
        market if row.effect == "market" else _EFFECTS.get(row.effect or "", ""),
        "you give orders" if row.asks else "",
        _NEEDS.get(row.needs or "", ""),
        f"{row.in_desert}% in desert" if row.in_desert else "",
        f"{row.on_river}% on a river" if row.on_river else "",
    )
    return Line(row.name, f"{row.chance}%", remarks)
