"""Why a ruler builds."""

from demesne_rules.engine.words.reports import Report
from demesne_rules.engine.words.text import with_article
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.systems.encounters.npc.rivals import WorkLacking

words = Wording()


@words
def _work_lacking(reason: WorkLacking, reader: Reader) -> Report:
    return Report(f"Build {with_article(reason.kind)}: there is none near hex {reason.place}")
