"""Who can view a channel, as far as its settings tell without a list of the server's members."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

_GENEROSITY = {False: 0, None: 1, True: 2}


@dataclass(frozen=True, slots=True)
class Viewers:
    is_public: bool
    """Whether every member of the server can view the channel."""
    rules: Mapping[int, bool]
    """Each role or member that the channel lets in or keeps out."""

    @staticmethod
    def nobody(guild_id: int) -> "Viewers":
        return Viewers(False, {guild_id: False})  # That is also the id of @everyone.

    def let_in(self, everyone_id: int, role_ids: Collection[int], by_default: bool) -> bool:
        """Whether someone with these roles can view it. As on Discord, a role that allows wins."""
        theirs = [self.rules[each] for each in role_ids if each in self.rules]
        return any(theirs) if theirs else self.rules.get(everyone_id, by_default)

    def include(self, others: "Viewers", besides: Collection[int | None] = ()) -> bool:
        """Whether all of `others` can certainly view this channel too, apart from `besides`.

        A more generous rule never shuts anyone out, so rules can be compared one by one.
        """
        return self.is_public or (
            not others.is_public
            and all(
                _GENEROSITY[others.rules.get(each)] <= _GENEROSITY[self.rules.get(each)]
                for each in {*self.rules, *others.rules}
                if each not in besides
            )
        )
