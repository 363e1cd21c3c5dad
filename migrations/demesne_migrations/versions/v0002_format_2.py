"""The tables of format 2. The upgrade steps carry forward what their JSON holds."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    owner = sa.ForeignKey("campaigns.id", name="fk_bookmarks_campaign_id", ondelete="CASCADE")
    op.create_table(
        "bookmarks",
        sa.Column("campaign_id", sa.Integer, owner, primary_key=True),
        sa.Column("user_id", sa.Integer, primary_key=True),
        sa.Column("domain", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("read_after", sa.Integer),
        sa.Column("read_through", sa.Integer),
    )
    op.create_table(
        "pickers",
        sa.Column("guild_id", sa.Integer, primary_key=True),
        sa.Column("systems", sa.JSON, nullable=False),
        sa.Column("digest", sa.Text),
        sa.Column("creations", sa.JSON, nullable=False),
    )
    for name in ("guests", "unconfirmed"):
        op.add_column("channels", sa.Column(name, sa.JSON, nullable=False, server_default="[]"))
    for name in ("restored", "forgot_reader"):
        op.add_column("channels", sa.Column(name, sa.Boolean, nullable=False, server_default="0"))
    op.add_column("posts", sa.Column("left_at", sa.JSON))
    op.drop_index("ledger_by_entry", "ledger")
    op.create_index("ledger_by_entry", "ledger", ["entry_id", "domain", "figure"])
    owner = sa.ForeignKey("campaigns.id", name="fk_backlog_campaign_id", ondelete="CASCADE")
    op.create_table(
        "backlog",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("campaign_id", sa.Integer, owner, nullable=False),
        sa.Column("statement", sa.Text, nullable=False),
        sa.Column("rows", sa.LargeBinary),
    )
    op.create_index("backlog_by_campaign", "backlog", ["campaign_id"])
