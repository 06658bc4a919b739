"""Each module has `write(title, blocks)`, which yields the text of one kind of file."""
