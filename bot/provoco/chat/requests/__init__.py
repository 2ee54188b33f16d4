"""What every command and click goes through."""
