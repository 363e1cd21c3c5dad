"""The tables of format 2. The upgrade steps carry forward what their JSON holds."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("guests", "unconfirmed"):
        op.add_column("channels", sa.Column(name, sa.JSON, nullable=False, server_default="[]"))
    for name in ("restored", "forgot_reader"):
        op.add_column("channels", sa.Column(name, sa.Boolean, nullable=False, server_default="0"))
    op.add_column("posts", sa.Column("left_at", sa.JSON))
