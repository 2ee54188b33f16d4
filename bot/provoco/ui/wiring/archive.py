"""Finished games: listing, exporting and importing them."""

from provoco.ui.feature import Feature
from provoco.ui.features import exports, history, imports

FEATURE = Feature(handlers=[history, imports, exports])
