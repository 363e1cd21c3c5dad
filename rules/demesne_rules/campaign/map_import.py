"""The order that brings a map file into a campaign."""

from collections.abc import Sequence

from pydantic import Field

from demesne_rules.campaign.scenario import DomainEntry, Scenario, entries_for
from demesne_rules.campaign.setup import seat_domains, unfollowed_map
from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted
from demesne_rules.maps.formats.plots import Plot, Survey
from demesne_rules.maps.laying import erase_land, lay_land
from demesne_rules.maps.merging import Merge, merge, remember
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex, hexes_of, is_swapped
from demesne_rules.realm.settings import CampaignSettings


class WouldImport(Fact):
    """Its changes are those to the people of the domains that were already there."""

    survey: Survey
    merged: Merge
    new: Sequence[Plot]
    founded: Sequence[str]
    removed: int
    spared: int
    """How many hexes stay, though the file lacks them."""
    pruning: bool
    scale_before: CampaignSettings
    scale_after: CampaignSettings
    regridded: bool
    """Whether hexes that were already there are put on the other grid."""


class DomainsMapped(Fact):
    domains: Sequence[DomainId]


class ImportMap(DmOrder, tag="import-map"):
    survey: Survey
    domains: tuple[DomainEntry, ...] = ()
    """How a scenario sets up its domains. Those that already exist are left as they are."""
    hex_miles: int | None = Field(None, ge=1, le=100)
    overwrite: bool = False
    """The file wins even where play has changed a hex."""
    prune: bool = False
    """Hexes that the file lacks are removed."""

    def decree(self, game: Game) -> str:
        plots = self.survey.plots
        standing = {hex_.id for hex_ in game.all(Hex)}
        domains = {domain.id for domain in game.all(Domain)}
        old_scale, scale = game.one(CampaignSettings), self._rescale(game)
        was_swapped = is_swapped(game)
        merged = merge(game, plots, overwrite=self.overwrite)
        founded = lay_land(game, merged.plots)
        if founded:
            seat_domains(game, entries_for(founded, self.domains))
        missing = sorted(standing - {plot.hex for plot in plots})
        spared = erase_land(game, missing) if self.prune else missing
        remember(game, merged.plots)
        game.settle()

        new = [plot for plot in plots if plot.hex not in standing]
        removed = len(missing) - len(spared)
        if not (merged.plots or removed or scale != old_scale):
            cause = "That file would change nothing on the map."
            if merged.kept:
                cause += " Where play has changed it, overwrite:True takes the file's values."
            raise Refusal(cause)
        shifts = [c for c in game.trail.ledger if c.figure == "people" and c.domain in domains]
        game.confirm(
            WouldImport(
                self.survey,
                merged,
                new,
                founded,
                removed,
                len(spared),
                self.prune,
                old_scale,
                scale,
                bool(standing) and is_swapped(game) != was_swapped,
                changes=shifts,
            )
        )
        _announce(game, founded)
        changed = len(merged.plots) - len(new)
        return (
            f"The map was imported: {counted(len(new), 'hex')} added, {changed:,} changed "
            f"and {removed:,} removed."
        )

    def _rescale(self, game: Game) -> CampaignSettings:
        settings = game.one(CampaignSettings)
        if self.hex_miles not in (None, settings.hex_miles):
            settings = game.put(settings.with_(hex_miles=self.hex_miles))
        if self.survey.pointy not in (None, settings.pointy_hexes):
            settings = game.put(settings.with_(pointy_hexes=self.survey.pointy))
        return settings


def _announce(game: Game, founded: list[str]) -> None:
    public = game.seen_by(EVERYONE)
    if seen := [d.id for d in game.all(Domain) if d.name in founded and hexes_of(public, d.id)]:
        game.tell(EVERYONE, DomainsMapped(seen))


def import_of(file: Survey | Scenario, hex_miles: int | None = None, **options: bool) -> ImportMap:
    """From a scenario come its land, its scale and its new domains."""
    if isinstance(file, Survey):
        return ImportMap(survey=file, hex_miles=hex_miles, **options)
    if file.map is not None:
        raise unfollowed_map()
    if not file.hexes:
        raise Refusal("That scenario has no hexes.")
    given = file.settings.get("campaign", {})
    chosen = (each for each in file.chosen_settings() if isinstance(each, CampaignSettings))
    settings = next(chosen, CampaignSettings())
    survey = Survey(
        plots=file.hexes,
        notes=("Of a scenario, only the land, its scale and the new domains are imported.",),
        pointy=settings.pointy_hexes if "pointy_hexes" in given else None,
    )
    miles = hex_miles or (settings.hex_miles if "hex_miles" in given else None)
    return ImportMap(survey=survey, domains=file.domains, hex_miles=miles, **options)
