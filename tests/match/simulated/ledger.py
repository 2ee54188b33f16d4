"""A plain account of the clocks, kept apart from the bot's own code so that it can check it."""

DAY = 86400


class Account:
    """One game between players 0 and 1. Player 0 moves first."""

    def __init__(self, start, increment, cap):
        self.start, self.increment, self.cap = start, increment, cap
        self.left = [start, start]
        self.history = [[start, start]]
        self.gifts = []
        self.board_shown = False
        self.over = False
        self.flagged = False
        self.pause = 0  # what is left of the mover's
        self.paused = [0, 0]

    @property
    def moves(self):
        return len(self.history) - 1

    @property
    def turn(self):
        return self.moves % 2

    def move(self):
        self.end_pause()
        left = self.left[self.turn]
        self.left[self.turn] = max(left, min(left + self.increment, self.cap))
        self.history.append(list(self.left))
        self.board_shown = False

    def answer_failed(self):
        more = min(300 - self.pause, 1800 - self.paused[self.turn])
        self.pause += more
        self.paused[self.turn] += more

    def end_pause(self):
        self.paused[self.turn] -= self.pause
        self.pause = 0

    def give(self, player, seconds):
        self.left[player] += seconds
        self.gifts.append((self.moves, player, seconds))

    def rewind(self, keep):
        """Back to the clocks as they stood after that move, plus all that was given since."""
        self.end_pause()
        del self.history[keep + 1 :]
        self.left = list(self.history[-1])
        self.gifts = [(min(after, keep), player, gift) for after, player, gift in self.gifts]
        for after, player, gift in self.gifts:
            if after == keep:
                self.left[player] = min(self.left[player] + gift, 90 * DAY)
        self.board_shown = False


class Ledger:
    def __init__(self, *accounts):
        self.accounts = accounts
        self.faults = set()
        self.away = [False, False]
        self.vacation_left = [30 * DAY, 30 * DAY]

    @property
    def online(self):
        return not self.faults

    def is_running(self, game):
        on_vacation = any(self.away) and game.start >= DAY
        return game.board_shown and not (game.over or on_vacation)

    def waiting_for(self, player):
        return [game for game in self.accounts if game.turn == player and self.is_running(game)]

    def tick(self, seconds):
        if not self.online:
            return
        for game in self.accounts:
            if self.is_running(game):
                game.left[game.turn] -= seconds - game.pause
                game.pause = 0
                game.over = game.flagged = game.left[game.turn] < 0
        for player in (0, 1):
            if self.away[player]:
                self.vacation_left[player] -= seconds
                self.away[player] = self.vacation_left[player] > 0
