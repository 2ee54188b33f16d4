"""How often something may happen: a few at once, and then one every so often."""

from typing import NamedTuple


class Limit(NamedTuple):
    at_once: int
    then_every: float

    def take(self, bucket_full_at: float, wanted_at: float) -> tuple[float, float]:
        """When one more may go out, and when the whole allowance will then be back."""
        due_at = max(wanted_at, bucket_full_at - (self.at_once - 1) * self.then_every)
        return due_at, max(bucket_full_at, due_at) + self.then_every
