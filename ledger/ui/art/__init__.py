"""Our own drawings, as SVG put together from shared parts: crests, units, and what the card game shows."""
