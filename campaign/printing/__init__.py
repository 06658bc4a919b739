"""What goes on paper. `templates/print/` draws it."""
