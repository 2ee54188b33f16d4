"""What a feature gives to the bot."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import TypeVar

from provoco.base.rules.hooks import Hooks, HookUse
from provoco.base.runtime.scheduler import JOBS, Job, Loop
from provoco.base.store.erasure import TABLES, Tables


@dataclass(frozen=True)
class Feature:
    handlers: Sequence[ModuleType] = ()
    """The modules that have a `@command`, a `@handles` or a `@delivers`."""
    jobs: Sequence[Job | Loop] = ()
    hooks: Sequence[HookUse] = ()
    tables: Tables = field(default_factory=Tables)


Handler = TypeVar("Handler")


def hooks_of(features: Sequence[Feature]) -> Hooks:
    return Hooks(
        use
        for each in features
        for use in (*each.hooks, *map(JOBS.use, each.jobs), TABLES.use(each.tables))
    )


def handlers_of(features: Sequence[Feature], kind: type[Handler]) -> list[Handler]:
    modules = (module for each in features for module in each.handlers)
    return [value for each in modules for value in vars(each).values() if isinstance(value, kind)]
