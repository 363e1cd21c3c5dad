"""Discord in: read the command, identify the caller, call the service."""
