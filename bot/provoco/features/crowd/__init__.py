"""The crowd's game: a whole server plays the computer, by votes."""
