"""What everything stands on: the database, jobs, the outbox, uptime, people and servers."""
