"""The orders that concern the whole campaign."""

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.campaign.configuration import Configure, SwitchSystem
from demesne_rules.campaign.dating import SetCalendar
from demesne_rules.campaign.house_rules.adoption import SetHouseRules
from demesne_rules.campaign.map_import import ImportMap
from demesne_rules.campaign.setup import Begin
from demesne_rules.campaign.succession import Succession
from demesne_rules.campaign.turn import Advance

ORDERS = (
    Advance,
    Begin,
    CallEvent,
    Configure,
    ImportMap,
    SetCalendar,
    SetHouseRules,
    Succession,
    SwitchSystem,
)
