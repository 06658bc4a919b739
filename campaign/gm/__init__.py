"""The GM's desk: founding, house rules, rulings and the undo preview."""
