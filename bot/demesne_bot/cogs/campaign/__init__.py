"""/campaign: setting one up, configuring it, and moving or ending it."""
