"""What Discord tells the bot unasked: of the connection, of servers and of channels."""
