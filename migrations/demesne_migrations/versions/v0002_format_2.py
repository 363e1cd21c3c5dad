"""The tables of format 2. What their JSON holds is carried forward by `demesne_rules.upgrades`."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """With no table changed, it still makes older versions refuse the database."""
