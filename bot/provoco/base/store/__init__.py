"""The database, and the tables that belong to no feature."""
