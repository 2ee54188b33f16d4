"""The only discord.py: commands, buttons, message layouts and delivery."""
