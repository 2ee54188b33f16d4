"""What every command and click goes through, before and after its feature."""
