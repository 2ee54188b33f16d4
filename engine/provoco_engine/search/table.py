"""What a search remembers of the states that it has searched, in a fixed amount of memory."""

from array import array

MOST_ENTRIES = 1 << 21  # at 16 bytes each
BUCKET = 4  # entries, any of which a state may have
EVALUATIONS = 1 << 15


class Table:
    def __init__(self, most_nodes: float) -> None:
        size = min(1 << int(min(most_nodes + 1000, MOST_ENTRIES)).bit_length(), MOST_ENTRIES)
        self.last_bucket = size - BUCKET
        self.keys = array("q", [-1]) * size
        self.scores = array("i", [0]) * size
        self.favourites = array("H", [0]) * size
        """The best steps."""
        self.depths = array("B", [0]) * size
        self.bounds = array("B", [0]) * size
        # Deepening and sorting come back to evaluate the same states again and again.
        self.last_evaluation = min(size, EVALUATIONS) - 1
        self.evaluated = array("q", [-1]) * (self.last_evaluation + 1)
        self.evaluations = array("i", [0]) * (self.last_evaluation + 1)

    def find(self, key: int) -> int:
        """The state's entry, or -1."""
        first = key & self.last_bucket
        for entry in range(first, first + BUCKET):
            if self.keys[entry] == key:
                return entry
        return -1

    def store(self, key: int, score: int, favourite: int, depth: int, bound: int) -> None:
        """Over the same state's entry, or else over the one that took the least searching."""
        entry = self.find(key)
        if entry < 0:
            entry = first = key & self.last_bucket
            for other in range(first + 1, first + BUCKET):
                if self.depths[other] < self.depths[entry]:
                    entry = other
        self.keys[entry], self.scores[entry], self.favourites[entry] = key, score, favourite
        self.depths[entry], self.bounds[entry] = depth, bound
