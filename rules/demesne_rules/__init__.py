"""The rules of Demesne: pure game logic, with no Discord, database or clock."""
