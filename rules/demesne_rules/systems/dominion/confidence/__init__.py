"""The confidence score, its checks and its bands."""
