"""Django's PostgreSQL backend, quicker to recover when the database restarts."""
