"""The `demesne` command."""
