"""What one message should say. The outbox stores this, and the message is kept to match it."""

from datetime import datetime

from demesne_bot.render.cards import Card, escape, timestamp
from demesne_rules.engine.matters import Event, Option, Stage
from demesne_rules.engine.model import Frozen
from demesne_rules.realm.desk.answers import APPROVE, REROLL, VETO

REACTIONS = {"✅": APPROVE.id, "❌": VETO.id, "🎲": REROLL.id}


class Prompt(Frozen):
    """How a matter that is still open can be answered."""

    stage: Stage
    options: tuple[Option, ...]
    default: str = ""
    last_turn: int
    deadline: datetime | None = None
    """When it is settled without an answer, if the clock will see to that."""
    answers: tuple[str, str, str] = Event.answers

    @property
    def reactions(self) -> list[str]:
        offered = [option.id for option in self.options if self.stage is not Stage.DECISION]
        return [emoji for emoji, option in REACTIONS.items() if option in offered]

    @property
    def when(self) -> str:
        return timestamp(self.deadline) if self.deadline else f"the end of turn {self.last_turn}"

    @property
    def guidance(self) -> str:
        when = self.when
        match self.stage:
            case Stage.EVENT:
                by_itself = f" · publishes itself at {when}" if self.deadline else ""
                return "✅ {} · ❌ {} · 🎲 {}".format(*self.answers) + by_itself
            case Stage.REQUEST:
                return f"✅ approve · ❌ refuse · lapses at {when}"
            case Stage.DECISION:
                return f"If you do nothing by {when}: **{escape(self.default)}**"


class Docket(Frozen):
    """The controls under a list of all that waits on the desk."""

    approvals: dict[str, str]
    """The label of each button, by its custom id."""
    matters: dict[str, str]
    """The title of each matter that can be opened, by its id."""


class Contents(Frozen):
    cards: tuple[Card, ...]
    ping_users: tuple[int, ...] = ()
    ping_role: int | None = None
    prompt: Prompt | None = None
    docket: Docket | None = None
    opens_home: bool = False
    """It ends a turn's digest in a court, and has the button for the panel."""
    verdict: str = ""
    """Markdown saying how its matter ended."""
    withdrawn: bool = False

    def closed(self, verdict: str, by: int | None = None) -> "Contents":
        signature = f" · <@{by}>" if by else ""
        return self.with_(prompt=None, verdict=f"**{escape(verdict)}**{signature}")

    @property
    def shown(self) -> tuple[Card, ...]:
        *others, last = (card.with_(body=card.as_posted or card.body) for card in self.cards)
        closing = self.prompt.guidance if self.prompt else self.verdict
        return *others, last.with_(body=f"{last.body}\n\n{closing}".strip())


WITHDRAWN = Contents(cards=(Card(body="*The DM took this back.*"),), withdrawn=True)
UNSHOWABLE = (Card(body="*Discord would not show this post. Its text is in the bot's log.*"),)
