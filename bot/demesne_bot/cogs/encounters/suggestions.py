"""What the options of several encounter commands suggest."""

from demesne_bot.cogs.options import from_campaign, from_court
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.systems.encounters.wilderness.bestiary import creatures_of

own_hexes = from_court(lambda view, own: (hex_.id for hex_ in hexes_of(view, own.id)))
creatures = from_campaign(lambda view, _: sorted(each.name for each in creatures_of(view)))
