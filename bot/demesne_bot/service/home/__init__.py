"""The screens of the home panel, and what each tap on them does."""
