"""Campaigns, their state, their journal and their outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _owned_by(table: str, parent: str, column: str, *, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{parent}.id", name=f"fk_{table}_{column}", ondelete="CASCADE")
    return sa.Column(column, sa.Integer, key, nullable=nullable)


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer, primary_key=True),
        _number("guild_id"),
        _text("name"),
        _text("secret"),
        _number("revision"),
        _flag("threads"),
        sa.Column("dms", sa.JSON, nullable=False),
        sa.Column("dm_role_id", sa.Integer),
        sa.Column("category_id", sa.Integer),
        sa.Column("pace", sa.JSON, nullable=False),
        sa.Column("next_turn_at", sa.DateTime),
        sa.Column("agenda", sa.JSON, nullable=False),
        sa.Column("wake_at", sa.DateTime),
        sa.Column("summary_id", sa.Integer),
        sqlite_autoincrement=True,
    )
    op.create_index("campaigns_by_guild", "campaigns", ["guild_id"])
    op.create_index("campaigns_by_waking", "campaigns", ["wake_at"])

    op.create_table(
        "entities",
        _owned_by("entities", "campaigns", "campaign_id"),
        _text("kind"),
        _text("key"),
        _text("body"),
        sa.PrimaryKeyConstraint("campaign_id", "kind", "key"),
    )

    op.create_table(
        "journal",
        sa.Column("id", sa.Integer, primary_key=True),
        _owned_by("journal", "campaigns", "campaign_id"),
        _text("token"),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("user_id", sa.Integer),
        _number("week"),
        _number("turn"),
        _text("tag"),
        _text("body"),
        _text("summary"),
        sa.Column("rolls", sa.JSON, nullable=False),
        _flag("undone"),
        _flag("undoable"),
        sqlite_autoincrement=True,
    )
    op.create_index("journal_by_campaign", "journal", ["campaign_id"])
    op.create_index("journal_by_user", "journal", ["campaign_id", "user_id"])
    op.create_index(
        "journal_undoable", "journal", ["campaign_id"], sqlite_where=sa.text("undoable = 1")
    )
    op.create_index(
        "journal_standing",
        "journal",
        ["campaign_id", "token"],
        unique=True,
        sqlite_where=sa.text("undone = 0"),
    )

    op.create_table(
        "before_images",
        _owned_by("before_images", "journal", "entry_id"),
        _text("kind"),
        _text("key"),
        sa.Column("body", sa.Text),
        sa.PrimaryKeyConstraint("entry_id", "kind", "key"),
    )

    op.create_table(
        "ledger",
        sa.Column("id", sa.Integer, primary_key=True),
        _owned_by("ledger", "journal", "entry_id"),
        _text("domain"),
        _number("week"),
        _text("figure"),
        _number("before"),
        _number("after"),
        _text("why"),
        _text("working"),
    )
    op.create_index("ledger_by_entry", "ledger", ["entry_id"])

    op.create_table(
        "activity",
        sa.Column("id", sa.Integer, primary_key=True),
        _owned_by("activity", "journal", "entry_id"),
        _text("domain"),
        _number("week"),
        _text("text"),
    )
    op.create_index("activity_by_entry", "activity", ["entry_id"])

    op.create_table(
        "drafts",
        _owned_by("drafts", "campaigns", "campaign_id"),
        _number("user_id"),
        _text("token"),
        sa.Column("body", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "user_id"),
    )

    op.create_table(
        "members",
        _owned_by("members", "campaigns", "campaign_id"),
        _number("user_id"),
        _flag("reminders"),
        _number("pinged_turn"),
        _number("ready_turn"),
        _number("seated_turn"),
        sa.PrimaryKeyConstraint("campaign_id", "user_id"),
    )

    op.create_table(
        "channels",
        _owned_by("channels", "campaigns", "campaign_id"),
        _text("kind"),
        _text("key"),
        _text("name"),
        sa.Column("players", sa.JSON, nullable=False),
        sa.Column("admitted", sa.JSON, nullable=False),
        _flag("stale"),
        sa.Column("channel_id", sa.Integer),
        sa.Column("adopted_id", sa.Integer),
        _number("failures"),
        _flag("outage"),
        sa.Column("problem", sa.Text),
        sa.Column("retry_at", sa.DateTime),
        sa.PrimaryKeyConstraint("campaign_id", "kind", "key"),
    )
    op.create_index("channels_by_id", "channels", ["channel_id"])

    op.create_table(
        "vacated",
        _owned_by("vacated", "campaigns", "campaign_id"),
        _number("channel_id"),
        sa.PrimaryKeyConstraint("campaign_id", "channel_id"),
    )

    op.create_table(
        "posts",
        sa.Column("id", sa.Integer, primary_key=True),
        _owned_by("posts", "campaigns", "campaign_id"),
        _owned_by("posts", "journal", "entry_id", nullable=True),
        _text("kind"),
        _text("key"),
        sa.Column("body", sa.JSON, nullable=False),
        sa.Column("matter", sa.Text),
        sa.Column("closed_by", sa.Integer),
        sa.Column("message_id", sa.Integer),
        _number("version"),
        _number("sent_version"),
        sa.Column("not_before", sa.DateTime),
        sqlite_autoincrement=True,
    )
    op.create_index("posts_by_audience", "posts", ["campaign_id", "kind", "key"])
    op.create_index("posts_by_entry", "posts", ["entry_id"])
    op.create_index("posts_by_closer", "posts", ["closed_by"])
    op.create_index("posts_by_message", "posts", ["message_id"])
    op.create_index(
        "posts_open", "posts", ["campaign_id", "matter"], sqlite_where=sa.text("matter IS NOT NULL")
    )
    op.create_index(
        "posts_unsent", "posts", ["campaign_id"], sqlite_where=sa.text("version > sent_version")
    )
