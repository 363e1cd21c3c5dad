"""How leaders, their stunts and their legitimacy read."""

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted, listed, with_article
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.views.figures.figure import lines_of
from demesne_rules.systems.mandate.leaders.leading import (
    ExcellencyDeclared,
    ScenePlayed,
    Stunt,
    StuntAllowed,
)
from demesne_rules.systems.mandate.leaders.legitimacy import (
    Appointment,
    LeaderRecorded,
    LeaderToBeDismissed,
    LegitimacyGranted,
    LegitimacyRolled,
)
from demesne_rules.systems.mandate.rounds.agendas import Lead
from demesne_rules.systems.mandate.views.leader_figures import leader_figures

words = Wording()


def excellency_lines(lead: Lead) -> list[Line]:
    added = []
    if lead.dice:
        added.append(counted(lead.dice, "die"))
    if lead.successes:
        added.append(counted(lead.successes, "success"))
    if added:
        added = [f"{listed(added)} from {lead.excellency}"]
    added += [f"{dots.trait} +{dots.amount} as a limiter" for dots in lead.limiters]
    return [Line("Excellencies", ", ".join(added), counted(lead.motes, "mote"))] if added else []


@words
def _appointment(request: Appointment, reader: Reader) -> Report:
    title = f"A leader for {name_of(reader.view, request.domain)}"
    try:
        leader = request.leader(reader.view)
    except Refusal as refusal:
        return Report(title, f"This cannot be approved as it stands. {refusal}")
    text = "Approving records these ratings, so that the character can lead actions."
    if leader.rating("Cult"):
        text += " Cult counts only if the nation shares the faith."
    return Report(title, text, lines_of(leader_figures(leader)))


@words
def _leader_recorded(fact: LeaderRecorded, reader: Reader) -> Report:
    result = f"{fact.leader.name}, {with_article(fact.leader.rank)}"
    return Report(
        "A leader is recorded", fact.note, lines_of(leader_figures(fact.leader)), result=result
    )


@words
def _leader_to_be_dismissed(fact: LeaderToBeDismissed, reader: Reader) -> Report:
    return Report(f"Dismiss {fact.name}?", "Their record is struck out.")


@words
def _legitimacy_rolled(fact: LegitimacyRolled, reader: Reader) -> Report:
    text = (
        f"{fact.holder or 'Nobody'} holds the mandate this round. "
        f"It takes {counted(fact.needed, 'success')}, and more than any rival."
    )
    lines = [Line(name, working=str(dice)) for name, dice in fact.throws.items()]
    return Report(f"Legitimacy in {name_of(reader.view, fact.domain)}", text, lines)


@words
def _legitimacy_granted(fact: LegitimacyGranted, reader: Reader) -> Report:
    name = name_of(reader.view, fact.domain)
    return Report("Legitimacy", f"{fact.holder or 'Nobody'} holds the mandate in {name}.")


@words
def _excellency_declared(fact: ExcellencyDeclared, reader: Reader) -> Report:
    action = fact.plan.title(reader.view)
    text = f"{fact.lead.leader} will lead {action}. /mandate-dm round shows every queue."
    title = f"An Excellency in {name_of(reader.view, fact.domain)}"
    return Report(title, text, excellency_lines(fact.lead))


@words
def _stunt(request: Stunt, reader: Reader) -> Report:
    lead = request.lead
    lines = [Line("Action", request.deed), Line("Stunt dice", str(request.dice))]
    if lead.ability:
        lines.append(Line("Ability used instead", lead.ability))
    title = f"A stunt by {lead.leader} of {name_of(reader.view, request.domain)}"
    return Report(title, request.told, [*lines, *excellency_lines(lead)])


@words
def _stunt_allowed(fact: StuntAllowed, reader: Reader) -> Report:
    text = f"It adds {counted(fact.dice, 'die')} to {fact.action}. {fact.note}"
    return Report("Stunt allowed", text.strip(), tone="good")


@words
def _scene_played(fact: ScenePlayed, reader: Reader) -> Report:
    text = f"The scene for {fact.plan.title(reader.view)} was {fact.scene}."
    return Report("A scene is played", text)
