"""The tables as they are today. A test holds them to what the migrations build.

An export carries every table and column that is not marked as local. It renumbers a column that is
marked as an `entry` of the journal, and opens up one that holds an `entity`.
"""

from datetime import UTC, datetime

import sqlalchemy as sa
from sqlalchemy import JSON, Boolean, Column, Index, Integer, Table, Text


class UtcTime(sa.TypeDecorator[datetime]):
    """SQLite drops a time's offset without converting it, so this converts first."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


_LOCAL = {"local": True}
"""It means nothing on another server."""

metadata = sa.MetaData(naming_convention={"fk": "fk_%(table_name)s_%(column_0_name)s"})


def _campaign(*, primary_key: bool = False) -> Column[int]:
    key = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", Integer, key, nullable=False, primary_key=primary_key)


def _entry(*, primary_key: bool = False, nullable: bool = False) -> Column[int]:
    key = sa.ForeignKey("journal.id", ondelete="CASCADE")
    return Column("entry_id", Integer, key, nullable=nullable, primary_key=primary_key)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", Integer, nullable=False, info=_LOCAL),
    Column("name", Text, nullable=False),
    Column("secret", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("threads", Boolean, nullable=False, info=_LOCAL),
    Column("dms", JSON, nullable=False, info=_LOCAL),
    Column("dm_role_id", Integer, info=_LOCAL),
    Column("category_id", Integer, info=_LOCAL),
    Column("pace", JSON, nullable=False),
    Column("next_turn_at", UtcTime, info=_LOCAL),
    Column("agenda", JSON, nullable=False, info=_LOCAL),
    Column("wake_at", UtcTime, info=_LOCAL),
    Column("summary_id", Integer, info=_LOCAL),
    Index("campaigns_by_guild", "guild_id"),
    Index("campaigns_by_waking", "wake_at"),
)

entities = Table(
    "entities",
    metadata,
    _campaign(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    Column("id", Integer, primary_key=True),
    _campaign(),
    Column("token", Text, nullable=False, info=_LOCAL),
    Column("at", UtcTime, nullable=False),
    Column("user_id", Integer),
    Column("week", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("tag", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("rolls", JSON, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("undoable", Boolean, nullable=False),
    Index("journal_by_campaign", "campaign_id"),
    Index("journal_by_user", "campaign_id", "user_id"),
    Index("journal_undoable", "campaign_id", sqlite_where=sa.text("undoable = 1")),
    Index(
        "journal_standing", "campaign_id", "token", unique=True, sqlite_where=sa.text("undone = 0")
    ),
)

before_images = Table(
    "before_images",
    metadata,
    _entry(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("body", Text, info={"entity": True}),
)

ledger = Table(
    "ledger",
    metadata,
    Column("id", Integer, primary_key=True),
    _entry(),
    Column("domain", Text, nullable=False),
    Column("week", Integer, nullable=False),
    Column("figure", Text, nullable=False),
    Column("before", Integer, nullable=False),
    Column("after", Integer, nullable=False),
    Column("why", Text, nullable=False),
    Column("working", Text, nullable=False),
    Index("ledger_by_entry", "entry_id", "domain", "figure"),
)

activity = Table(
    "activity",
    metadata,
    Column("id", Integer, primary_key=True),
    _entry(),
    Column("domain", Text, nullable=False),
    Column("week", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Index("activity_by_entry", "entry_id"),
)

backlog = Table(
    "backlog",
    metadata,
    Column("id", Integer, primary_key=True),
    _campaign(),
    Column("statement", Text, nullable=False),
    # Without rows, the statement is repeated until it changes nothing.
    Column("rows", sa.LargeBinary),
    Index("backlog_by_campaign", "campaign_id"),
    info=_LOCAL,
)

drafts = Table(
    "drafts",
    metadata,
    _campaign(primary_key=True),
    Column("user_id", Integer, primary_key=True),
    Column("token", Text, nullable=False),
    Column("body", JSON, nullable=False),
    info=_LOCAL,
)

members = Table(
    "members",
    metadata,
    _campaign(primary_key=True),
    Column("user_id", Integer, primary_key=True),
    Column("reminders", Boolean, nullable=False),
    Column("pinged_turn", Integer, nullable=False),
    Column("ready_turn", Integer, nullable=False),
    Column("seated_turn", Integer, nullable=False),
)

bookmarks = Table(
    "bookmarks",
    metadata,
    _campaign(primary_key=True),
    Column("user_id", Integer, primary_key=True),
    Column("domain", Text, primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("read_after", Integer, info={"entry": True}),
    Column("read_through", Integer, info={"entry": True}),
)

channels = Table(
    "channels",
    metadata,
    _campaign(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("players", JSON, nullable=False),
    Column("admitted", JSON, nullable=False),
    Column("guests", JSON, nullable=False, server_default="[]"),
    Column("unconfirmed", JSON, nullable=False, server_default="[]"),
    Column("restored", Boolean, nullable=False, server_default="0"),
    Column("forgot_reader", Boolean, nullable=False, server_default="0"),
    Column("stale", Boolean, nullable=False),
    Column("channel_id", Integer),
    Column("adopted_id", Integer),
    Column("failures", Integer, nullable=False),
    Column("outage", Boolean, nullable=False),
    Column("problem", Text),
    Column("retry_at", UtcTime),
    Index("channels_by_id", "channel_id"),
    info=_LOCAL,
)

vacated = Table(
    "vacated",
    metadata,
    _campaign(primary_key=True),
    Column("channel_id", Integer, primary_key=True),
    info=_LOCAL,
)

pickers = Table(
    "pickers",
    metadata,
    Column("guild_id", Integer, primary_key=True),
    Column("systems", JSON, nullable=False),
    Column("digest", Text),
    Column("creations", JSON, nullable=False),
    info=_LOCAL,
)

posts = Table(
    "posts",
    metadata,
    Column("id", Integer, primary_key=True),
    _campaign(),
    _entry(nullable=True),
    Column("kind", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("body", JSON, nullable=False),
    Column("matter", Text, info=_LOCAL),
    Column("closed_by", Integer, info={"entry": True}),
    Column("message_id", Integer, info=_LOCAL),
    Column("left_at", JSON, info=_LOCAL),
    Column("version", Integer, nullable=False, info=_LOCAL),
    Column("sent_version", Integer, nullable=False, info=_LOCAL),
    Column("not_before", UtcTime, info=_LOCAL),
    Index("posts_by_audience", "campaign_id", "kind", "key"),
    Index("posts_by_entry", "entry_id"),
    Index("posts_by_closer", "closed_by"),
    Index("posts_by_message", "message_id"),
    Index("posts_open", "campaign_id", "matter", sqlite_where=sa.text("matter IS NOT NULL")),
    Index("posts_unsent", "campaign_id", sqlite_where=sa.text("version > sent_version")),
)
