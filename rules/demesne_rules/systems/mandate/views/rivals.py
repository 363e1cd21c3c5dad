"""Why a ruler with a temperament queues an action."""

from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.npc.aims import Aim
from demesne_rules.systems.mandate.npc.rivals import ActionServes

words = Wording()

_PURPOSES = {
    Aim.GROW_NATION: "the nation can bear the strain of growing",
    Aim.IMPROVE_NATION: "it strengthens the nation",
    Aim.ARM_NATION: "it wants a stronger army",
    Aim.PROVIDE_FOR_NATION: "it has Willpower to spare",
    Aim.SPEND_POINTS: "its external points would fade unspent",
    Aim.TRADE: "both would gain",
    Aim.ALLY: "it wants friends against a greater nation",
    Aim.UNDERMINE: "they are its greatest rival",
    Aim.DEMAND_TRIBUTE: "they are no larger than it is",
    Aim.START_WAR: "they are no larger than it is",
    Aim.INVADE: "they are at war",
}


@words
def _action_serves(reason: ActionServes, reader: Reader) -> Report:
    title = f"{reason.ambition.plan.title(reader.view)}: {_PURPOSES[reason.ambition.aim]}"
    if reason.chance < 1:
        title += f", and it puts its chance at {percent(reason.chance)}"
    return Report(title)
