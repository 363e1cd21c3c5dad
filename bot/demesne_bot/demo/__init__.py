"""The real bot on simcord's simulated server. Needs the `demo` extra."""
