"""Forts that are entrusted to vassals, and characters who retire."""

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.holdings.forts.entrusting import (
    BannerRaised,
    Entrusting,
    FortHandedOver,
    Grant,
    NewVassal,
    Parting,
    what_goes,
)
from demesne_rules.systems.holdings.forts.forts import own_fort
from demesne_rules.systems.holdings.forts.retirement import (
    Abdication,
    DomainRetired,
    GivingUp,
    Retirement,
    Retiring,
    RuleGivenUp,
)

words = Wording()

_FOR_GOOD = "The DM will run it, and nothing more is built there. You may still ask it for favours."


def _grant_lines(grant: Grant) -> list[Line]:
    people = counted(grant.people, "person")
    lines = [
        Line("Land", counted(grant.hexes, "hex"), people),
        Line("Garrison", f"{grant.garrison:,}"),
    ]
    if grant.levies:
        lines.append(
            Line("Levies", f"{grant.levies:,}", "they leave your people, and settle there")
        )
    if grant.projects:
        lines.append(Line("Projects", str(grant.projects), "their XP goes with them"))
    return lines


def _parting_lines(view: World, question: Parting) -> list[Line]:
    if (fort := own_fort(view, question.domain, question.fort)) is None:
        return [Line("The fort is no longer theirs.")]
    return [Line("Fort", fort.name), *_grant_lines(what_goes(view, fort))]


@words
def _entrusting(fact: Entrusting, reader: Reader) -> Report:
    heir = f"a new vassal, {fact.heir}" if fact.is_new else fact.heir
    text = "Its maintenance and hazards become theirs, with all of this. You cannot recall it."
    return Report(f"Entrust {fact.fort.name} to {heir}?", text, _grant_lines(fact.grant))


@words
def _new_vassal(question: NewVassal, reader: Reader) -> Report:
    title = f"{name_of(reader.view, question.domain)} would entrust a fort to {question.name}"
    text = "You would run the vassal until a player asks for it."
    return Report(title, text, _parting_lines(reader.view, question))


@words
def _fort_handed_over(fact: FortHandedOver, reader: Reader) -> Report:
    lines = [*_grant_lines(fact.grant), *net_lines(fact.changes)]
    return Report(fact.handover.title(reader.view), fact.note, lines)


@words
def _banner_raised(fact: BannerRaised, reader: Reader) -> Report:
    return Report(fact.handover.title(reader.view), "A new banner is raised over an old gate.")


@words
def _giving_up(fact: GivingUp, reader: Reader) -> Report:
    who = listed(fact.characters)
    if fact.fort and fact.grant:
        return Report(f"Give {fact.fort.name} to {who}?", _FOR_GOOD, _grant_lines(fact.grant))
    text = f"Every player gives up its rule and its treasury. {_FOR_GOOD}"
    return Report(f"Give all of {name_of(reader.view, fact.domain)} to {who}?", text, tone="bad")


def _put_to_dm(view: World, question: Retiring, *gift: Line) -> Report:
    return Report(
        f"A retirement in {name_of(view, question.domain)}",
        f"{listed(question.characters)} would retire. You would run the land.",
        [Line("Level", str(question.level), "as the player gives it"), *gift],
    )


@words
def _retirement(question: Retirement, reader: Reader) -> Report:
    gift = _parting_lines(reader.view, question)
    return _put_to_dm(reader.view, question, Line("New domain", question.name), *gift)


@words
def _abdication(question: Abdication, reader: Reader) -> Report:
    gift = Line("To rule", "the whole domain", "its players leave it")
    return _put_to_dm(reader.view, question, gift)


def _passes(view: World, fact: DomainRetired) -> str:
    return f"{name_of(view, fact.domain)} passes to {listed(fact.characters)}"


@words
def _domain_retired(fact: DomainRetired, reader: Reader) -> Report:
    text = "The swords go over the mantel, and the roads are for others."
    return Report(_passes(reader.view, fact), text)


@words
def _rule_given_up(fact: RuleGivenUp, reader: Reader) -> Report:
    text = f"{fact.note} To ask it for a favour, use /requisition with retired."
    return Report(_passes(reader.view, fact), text.strip())
