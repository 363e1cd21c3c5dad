"""The news of quests, and the list of those under way."""

from collections.abc import Sequence

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, counted, folded
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.approvals import ApprovalSettings, has_no_dm
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.incidents.rulings import is_pending
from demesne_rules.realm.projects.weeks import is_roadwork
from demesne_rules.realm.views.effects import as_reward, in_one_line, outcome
from demesne_rules.systems.encounters.quests.quests import (
    Claim,
    FoundOut,
    Quest,
    QuestDone,
    QuestLost,
    QuestsDueSoon,
    QuestTaken,
    Ventured,
    WinUnrecorded,
    WouldVenture,
    deed_that_hosts,
    quests_of,
)
from demesne_rules.systems.encounters.tables import EncounterTables

words = Wording()

_LEFT_TO_THE_DM = {
    "conquer": "Only the reward is paid. /dm hex with holder hands over the land.",
    "trade-route": "Only the reward is paid. /dm adjust changes a domain's trade routes.",
}
_HOSTED_WITH: dict[str | None, str] = {"tournament": "/tournament", "festival": "/declare-holiday"}


def time_left(view: World, quest: Quest) -> str:
    if is_pending(view, quest.domain, quest.topic):
        return "reported done, and waiting for the DM"
    if quest.last_week < view.week:
        return "overdue, and lost when this turn ends"
    weeks = counted(quest.last_week + 1 - view.week, "week")
    return f"{weeks} left, to the end of {view.calendar.date_name(quest.last_week)}"


def _way_to_finish(view: World, quest: Quest) -> Line:
    if deed := deed_that_hosts(view, quest):
        return Line(f"It ends when you {deed}, with {_HOSTED_WITH[quest.occasion]}.")
    if quest.prize and has_no_dm(view):
        return Line(f"Once you hold hex {quest.prize}, claim the reward with /domain quest-done.")
    if not quest.project and has_no_dm(view) and not quest.is_a_conquest:
        return Line("Send a party to try it with /domain quest-done.")
    if not quest.project:
        return Line("When it is done, tell the DM with /domain quest-done.")
    if not is_roadwork(view, quest.project):
        command = "/build project"
    elif folded(quest.project) == "bridge":
        command = "/build road, in a hex with a river or water"
    else:
        command = "/build road"
    return Line(f"Start it with {command}. A finished {quest.project} ends the quest.")


def quest_report(view: World, domains: Sequence[Domain]) -> Report:
    """The quests of one domain, or of all for the DM."""
    view.require("encounters")
    several = len(domains) > 1
    sections = [
        Section(
            f"{domain.name}: {quest.name}" if several else quest.name, _particulars(view, quest)
        )
        for domain in domains
        for quest in quests_of(view, domain.id)
    ]
    title = f"Quests of {domains[0].name}" if len(domains) == 1 else "Quests under way"
    text = "When one is done, its ruler tells the DM with /domain quest-done."
    if has_no_dm(view):
        text = "A ruler tries one with /domain quest-done."
    none = "None at present. Quests are offered by visitors at the gate."
    return Report(title, text if sections else none, sections=sections)


def _particulars(view: World, quest: Quest) -> list[Line]:
    lines = [
        as_reward(Reader(view, view.week), quest.reward),
        Line(f"{capital(time_left(view, quest))}."),
    ]
    by_an_order = quest.project or deed_that_hosts(view, quest)
    if by_an_order and not is_pending(view, quest.domain, quest.topic):
        lines.append(_way_to_finish(view, quest))
    return lines


@words
def _taken(fact: QuestTaken, reader: Reader) -> Report:
    quest = fact.quest
    lines = [
        Line("Quest", quest.task),
        Line("Last week for it", reader.view.calendar.date_name(quest.last_week)),
        _way_to_finish(reader.view, quest),
    ]
    text = reader.aside(reader.view.tables(EncounterTables).quest_news.taken)
    return Report("You have taken on a quest", text, lines, result=quest.task)


@words
def _done(fact: QuestDone, reader: Reader) -> Report:
    lines = [Line("Quest", fact.quest.task)]
    if fact.forfeit:
        lines += [Line("The reward is forfeit", fact.forfeit), *outcome(reader, fact.changes)]
    else:
        lines += outcome(reader, fact.changes, [fact.quest.reward])
    text = fact.words or reader.aside(reader.view.tables(EncounterTables).quest_news.done)
    return Report("A quest is done", text, lines, tone="good", result=in_one_line(lines))


@words
def _lost(fact: QuestLost, reader: Reader) -> Report:
    news, task = reader.view.tables(EncounterTables).quest_news, fact.quest.task
    title = "A quest has run out of time" if fact.expired else "A quest has failed"
    text = fact.words or reader.aside(news.expired if fact.expired else news.failed)
    return Report(title, text, [Line("Quest", task)], tone="bad", result=task)


@words
def _due_soon(fact: QuestsDueSoon, reader: Reader) -> Report:
    quests = fact.quests
    lines = [Line("Quest", quest.task) for quest in quests]
    lines += dict.fromkeys(_way_to_finish(reader.view, quest) for quest in quests)
    title = f"A month is left for {f'{len(quests)} quests' if quests[1:] else 'a quest'}"
    return Report(title, lines=lines)


@words
def _win_unrecorded(fact: WinUnrecorded, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)}: {fact.quest.name}"
    return Report(title, _LEFT_TO_THE_DM[fact.quest.kind])


@words
def _claim(claim: Claim, reader: Reader) -> Report:
    lines = [
        Line("Quest", claim.quest.task),
        as_reward(reader, claim.quest.reward),
        Line("Approve to pay the reward. If you refuse, the quest stays open."),
    ]
    if rest := _LEFT_TO_THE_DM.get(claim.quest.kind):
        lines.append(Line(rest))
    return Report(f"Ruling: {claim.realm(reader.view)} reports a quest done", claim.how, lines)


@words
def _would_venture(fact: WouldVenture, reader: Reader) -> Report:
    odds = reader.view.one(ApprovalSettings).attempts_in_6
    lines = [
        Line("Cost", gp(fact.outlay)),
        Line("Chance", f"{odds} in 6", "if they fail, the quest is lost"),
        as_reward(reader, fact.quest.reward),
    ]
    if victim := fact.quest.victim:
        traced = reader.view.tables(EncounterTables).found_out_in_6
        label = f"{name_of(reader.view, victim)} finds out"
        lines.append(Line(label, f"{traced} in 6", "always, if they fail"))
    return Report("Send a party on the quest?", fact.quest.task, lines)


@words
def _ventured(fact: Ventured, reader: Reader) -> Report:
    """The news of how it fared follows at once, and names the quest."""
    return Report("A party sets out", lines=net_lines(fact.changes))


@words
def _found_out(fact: FoundOut, reader: Reader) -> Report:
    sender, victim = name_of(reader.view, fact.domain), name_of(reader.view, fact.victim)
    text = f"{victim} has traced the party to {sender}, and may not soon forget it."
    title = f"A plot of {sender} is found out"
    return Report(title, text, [Line("Its errand", fact.task)], tone="bad")
