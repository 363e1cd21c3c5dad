"""How titles, grants of land and requests for a dominion read."""

from collections import Counter
from dataclasses import replace

from demesne_rules.engine.audience import EVERYONE, UserId
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import capital, listed, with_article
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called, lieges_of, name_of, vassals_of
from demesne_rules.realm.domains.petitions import Accession, OnTheMap, Petition
from demesne_rules.realm.domains.rulers import as_styled, bare_name, ruler_name, seat_of
from demesne_rules.systems.dominion.tables import Title
from demesne_rules.systems.dominion.vassals import gaining, grants, titles
from demesne_rules.systems.dominion.vassals.dignities import dignity_of
from demesne_rules.systems.dominion.vassals.lordship import Lordship, Way, address, styled
from demesne_rules.systems.dominion.vassals.titles import (
    earned_titles,
    grantor,
    may_grant,
    requirement,
)
from demesne_rules.systems.dominion.views.fealty import duties

words = Wording()


def _with_note(text: str, note: str) -> str:
    return f"{text}\n\nFrom the DM: {note}" if note else text


@words
def _would_ennoble(fact: titles.WouldEnnoble, reader: Reader) -> Report:
    vassal = name_of(reader.view, fact.vassal)
    return Report(f"Grant {vassal} the title of {fact.title.shown}?", "It is for life.")


@words
def _title_bestowed(fact: titles.TitleBestowed, reader: Reader) -> Report:
    view, name = reader.view, name_of(reader.view, fact.domain)
    text = "The heralds have been told to say so."
    if fact.giver:
        text = f"It is the gift of {ruler_name(view, fact.giver)}."
    if reader.audience != EVERYONE:
        text += f" {address(view, fact.domain)}, you rule {styled(view, fact.domain)}."
    who = seat_of(view, fact.domain).name
    title = f"The ruler of {name} is now {fact.title.shown}"
    if who:
        rank = as_styled(view, fact.domain, fact.title.shown)
        title = f"{capital(bare_name(who, name))} is now {rank} of {name}"
    return Report(title, _with_note(text, fact.note), tone="good")


@words
def _claim(claim: titles.Claim, reader: Reader) -> Report:
    view = reader.view
    text = "An independent ruler may take any title, though the neighbours may take it badly."
    lines = [Line("Usually needs", requirement(view, claim.title))]
    if claim.title is Title.KING:
        lines.append(Line("Vassals", str(len(vassals_of(view, claim.domain)))))
    title = f"{name_of(view, claim.domain)} claims the title of {claim.title.shown}"
    return Report(title, text, lines)


@words
def _would_grant(fact: grants.WouldGrantLand, reader: Reader) -> Report:
    title = f"Give {fact.region.name} to {fact.to} for good?"
    if fact.new_barony:
        title = f"Make {fact.region.name} a new barony called {fact.to}?"
    return Report(title, lines=[Line("People", f"{fact.people:,}")])


@words
def _new_barony(request: grants.NewBarony, reader: Reader) -> Report:
    text = (
        f"{name_of(reader.view, request.liege)} would give {request.place} to a new baron. "
        "You would run the barony until a player asks for it."
    )
    lines = [Line("Treasury", gp(request.treasury))]
    return Report(f"A land grant for {request.name}", text, lines)


@words
def _land_granted(fact: grants.LandGranted, reader: Reader) -> Report:
    view = reader.view
    text = "The charter is sealed."
    if fact.region:
        text = f"{fact.region.name} changes hands, and its income with it from next month."
    title = f"{name_of(view, fact.liege)} grants land to {name_of(view, fact.vassal)}"
    return Report(title, _with_note(text, fact.note), net_lines(fact.changes))


def new_rulers_title(view: World, petition: Petition) -> list[Line]:
    domain = called(view, petition.name) if isinstance(petition, Accession) else None
    if domain is None:
        return [_own_title(view, petition.user)]
    return [Line("Title", view.get(Lordship, domain.id).title.shown, "the old ruler's")]


def _own_title(view: World, user: UserId) -> Line:
    dignity = dignity_of(view, user)
    if dignity is None:
        return Line("Title", Title.BARON.shown)
    return Line("Title", dignity.title.shown, "the ruler's own")


@words
def _investiture(asked: gaining.Investiture, reader: Reader) -> Report:
    view = reader.view
    report = asked.petition.present(view)
    under = f"under {name_of(view, asked.liege)}, who must also agree" if asked.liege else ""
    scores = f"ability scores total {asked.abilities}" if asked.abilities else ""
    lines = [Line("By", asked.way, under), Line("Ruler", asked.alignment, scores)]
    if asked.character:
        lines.append(Line("Ruler's name", asked.character))
    if asked.brings_a_ruler and isinstance(asked.petition, Accession):
        report = replace(report, lines=[_own_title(view, asked.user)])
    note = f"\n\nYour words: {asked.petition.note}" if asked.petition.note else ""
    return replace(report, text=report.text + note, lines=[*lines, *report.lines])


@words
def _passed_to_liege(fact: gaining.PassedToLiege, reader: Reader) -> Report:
    view, homage = reader.view, fact.homage
    request, liege = homage.investiture.subject(view), name_of(view, homage.domain)
    return Report("The DM has agreed", f"Your request {request} now goes to {liege}.")


@words
def _homage(homage: gaining.Homage, reader: Reader) -> Report:
    asked = homage.investiture
    wish = "to settle new land in your name"
    if isinstance(asked.petition, OnTheMap) and asked.way is Way.LAND_GRANT:
        wish = f"for your land in the region of hex {asked.petition.hex}"
    text = f"{asked.ruler} asks {wish}, and to hold it as your vassal. The DM has agreed."
    lines = duties(reader.view, "from its first income")
    return Report(f"{capital(with_article(asked.way))} for {asked.petition.name}", text, lines)


def standing(view: World, domain: Domain) -> Report:
    view.require("dominion")
    lordship = view.get(Lordship, domain.id)
    earned = earned_titles(view, domain.id)
    lines = [
        Line("Title", lordship.title.shown, f"addressed as {address(view, domain.id)}"),
        Line("Gained by", lordship.way),
    ]
    if gains := lordship.gains[lordship.gains_spent :]:
        ways = Counter(gain.way for gain in gains).items()
        added = listed(f"{way} ×{times}" if times > 1 else way for way, times in ways)
        lines.append(Line("Added under this title", added))
    for title in earned:
        able = [name_of(view, d) for d in lieges_of(view, domain.id) if may_grant(view, d, title)]
        who = f"{listed(able, 'or')} may grant it" if able else f"it takes {grantor(view, title)}"
        if domain.overlord is None:
            who = "ask the DM with /title claim"
        lines.append(Line("Qualifies as", title.shown, who))
    # A crown needs none of the rungs below it, which can still be climbed.
    rungs = [title for title in earned if title is not Title.KING]
    reached = max([lordship.dominion_title, *rungs], key=lambda title: title.rank)
    if following := next((title for title in Title if title.rank > reached.rank), None):
        lines.append(Line("Next", following.shown, requirement(view, following)))
    grants = [title.shown for title in Title if may_grant(view, domain.id, title)]
    lines.append(Line("May appoint", ", ".join(["Seneschal", *grants])))
    return Report(capital(styled(view, domain.id)), lines=lines)
