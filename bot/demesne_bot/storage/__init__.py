"""SQLite tables and queries. Every function works inside its caller's transaction."""
