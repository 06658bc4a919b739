"""What goes on paper. `templates/printing/` draws it."""
