"""What the bot's rulers did, and why."""

from collections.abc import Sequence

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.npc.moves import Reason
from demesne_rules.realm.npc.ruling import CaretakerActed, Deed, RulersActed

words = Wording()


def why(reason: Reason, reader: Reader) -> str:
    """A reason's one line is the title of its report."""
    return word(reason, reader).title


def _told(deeds: Sequence[Deed], reader: Reader) -> list[str]:
    return [
        f"{summary.removesuffix('.')} ({why(reason, reader).removesuffix('.')})."
        if reason
        else summary
        for summary, reason in deeds
    ]


@words
def _rulers_acted(fact: RulersActed, reader: Reader) -> Report:
    lines = [
        Line(name_of(reader.view, domain), " ".join(_told(deeds, reader)))
        for domain, deeds in fact.deeds.items()
    ]
    return Report("What the bot's rulers did", lines=lines)


@words
def _caretaker_acted(fact: CaretakerActed, reader: Reader) -> Report:
    lines = [Line(deed) for deed in _told(fact.deeds, reader)]
    return Report(f"The caretaker of {name_of(reader.view, fact.domain)}", lines=lines)
