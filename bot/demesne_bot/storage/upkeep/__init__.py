"""The database as a whole: locking, upgrading, backing up, restoring and erasing."""
