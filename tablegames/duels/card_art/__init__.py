"""The pictures on the cards, drawn with the parts in `ledger.ui.art`."""
