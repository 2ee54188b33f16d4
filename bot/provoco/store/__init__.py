"""The only SQL. Each module has plain functions that take a `Reader` or a `Writer`."""
