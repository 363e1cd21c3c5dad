"""simcord's server as bytes, from which another bot can go on."""

import io
import pickle

_PASSING = ("subscribers", "http_requests", "transcript")
"""What belongs to one bot's life, and is left out."""


def pickled(env, kept):
    """`kept` may hold the server's members and channels."""
    passing = {id(getattr(env.backend, name)): name for name in _PASSING} | {id(env): "env"}
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.persistent_id = lambda thing: passing.get(id(thing))
    pickler.dump((env.backend, kept))
    return file.getvalue()


def unpickle_into(env, data):
    """Before `env` starts. Returns what was kept."""
    unpickler = pickle.Unpickler(io.BytesIO(data))
    unpickler.persistent_load = (vars(env.backend) | {"env": env}).get
    env.backend, kept = unpickler.load()
    return kept
