"""The campaign row, the one gateway for writes, its entries, and undo."""
