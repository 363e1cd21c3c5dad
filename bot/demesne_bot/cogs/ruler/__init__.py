"""A ruler's commands under any rules, or under more than one system."""
