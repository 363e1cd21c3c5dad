"""What holds under any rules, declared as a system that is always in play."""

from demesne_rules.core.settings import CampaignSettings
from demesne_rules.core.system import System

REALM = System(name="realm", settings=CampaignSettings)
