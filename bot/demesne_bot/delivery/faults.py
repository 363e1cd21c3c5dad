"""The ways in which Discord refuses or fails, and what a person can do about them."""

import aiohttp
import discord

DISCORD_FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
SHUT_THREAD = (50083, 160005)

_CAUSES = {
    30005: "this server has the 250 roles that Discord allows. Delete one",
    30013: "this server has the 500 channels that Discord allows. Delete some",
    60003: "this server requires two-factor authentication (2FA) for moderation, and the account "
    "that owns this bot has none. Ask the bot's host to turn 2FA on",
}


def is_lasting(fault: Exception) -> bool:
    """Whether Discord refused, rather than failed to answer."""
    return isinstance(fault, discord.HTTPException) and fault.status < 429


def cause_of(fault: Exception) -> str:
    if isinstance(fault, discord.HTTPException):
        return _CAUSES.get(fault.code, fault.text)
    if isinstance(fault, discord.RateLimited):
        return f"Discord has told me to wait {fault.retry_after / 60:,.0f} min"
    return "Discord cannot be reached"
