"""Starting, moving, restoring and deleting campaigns."""
