"""Discord: requests, routing, layout, delivery, and who may see what."""
