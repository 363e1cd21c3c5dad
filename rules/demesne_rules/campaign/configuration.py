"""A campaign's settings, by their dotted names: `dominion.random_growth`."""

from enum import Enum
from typing import Literal, NamedTuple, get_args, get_origin

from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.model import Entity
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.system import SwitchedOff, System
from demesne_rules.engine.words.forms import as_text, filled
from demesne_rules.engine.words.text import named
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm.desk.approvals import APPROVALS, ApprovalSettings
from demesne_rules.realm.desk.unattended import clear_the_desk
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.npc.temperaments import RulerSettings
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.signals import DomainsFounded

GROUPS: dict[str, type[Entity]] = {
    "campaign": CampaignSettings,
    "approval": ApprovalSettings,
    "rulers": RulerSettings,
    **{system.name: system.settings for system in SYSTEMS if system.settings},
}


class Setting(NamedTuple):
    group: str
    field: str
    value: str
    meaning: str

    @property
    def name(self) -> str:
        return f"{self.group}.{self.field}"


def settings_of(world: World) -> list[Setting]:
    """The settings of the campaign itself and of each system in play."""
    in_play = {RulerSettings, *(system.settings for system in world.in_play.systems)}
    policies = {policy for each in world.provided(APPROVALS) for policy in each}
    return [
        Setting(
            group, name, as_text(field, getattr(world.one(kind), name)), field.description or ""
        )
        for group, kind in GROUPS.items()
        for name, field in kind.model_fields.items()
        if kind in in_play or (kind is ApprovalSettings and name in policies)
    ]


def choices_of(setting: Setting) -> list[str]:
    """Empty if its value has to be typed."""
    kind = GROUPS[setting.group].model_fields[setting.field].annotation
    if kind is bool:
        return ["on", "off"]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [str(each.value) for each in kind]
    return [str(each) for each in get_args(kind)] if get_origin(kind) is Literal else []


class SettingChanged(Fact):
    before: Setting
    after: Setting


class WouldSwitchOn(Fact):
    system: System


class WouldSwitchOff(Fact):
    system: str
    matters: int


class SystemSwitched(Fact):
    system: str
    on: bool


class SystemArrived(DomainFact):
    system: System


class Configure(DmOrder, tag="configure"):
    setting: str
    value: str

    def if_idle(self, summary: str) -> str:
        return summary

    def decree(self, game: Game) -> str:
        old = named(settings_of(game), self.setting, "setting")
        settings = game.one(GROUPS[old.group])
        changed = filled(settings, {old.field: self.value.lower()}, {old.field: old.name})
        if changed == settings:
            return f"{old.name} is already {old.value}."
        game.put(changed)
        new = named(settings_of(game), self.setting, "setting")
        game.tell(EVERYONE, SettingChanged(old, new))
        clear_the_desk(game)
        return f"{old.name} is now {new.value}."


class SwitchSystem(DmOrder, tag="switch-system"):
    system: str
    on: bool

    def decree(self, game: Game) -> str:
        system, charter = named(SYSTEMS, self.system, "rule system"), game.get(Charter)
        name = system.name
        state = "on" if self.on else "off"
        if (name in charter.systems) == self.on:
            raise Refusal(f"The {name} rules are already {state}.")
        if self.on:
            game.confirm(WouldSwitchOn(system))
            game.put(charter.with_(systems=(*charter.systems, name)))
            for domain in game.all(Domain):
                if domain.players and not domain.ended:
                    game.tell(court(domain.id), SystemArrived(domain.id, system))
            domains = tuple(domain.id for domain in game.all(Domain))
            game.signal(DomainsFounded(domains, in_play=True), only=name)
        else:
            matters = [m for m in game.all(Matter) if m.question.belongs_to(system)]
            game.confirm(WouldSwitchOff(name, len(matters)))
            for matter in matters:
                game.remove(matter)
            game.signal(SwitchedOff(), only=name)
            game.put(charter.with_(systems=tuple(each for each in charter.systems if each != name)))
        game.tell(EVERYONE, SystemSwitched(name, self.on))
        return f"The {name} rules are now {state}."
