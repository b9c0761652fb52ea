"""Backups: one zip file, the same for SQLite and PostgreSQL."""
