"""One round's news, to read on a page or to pass on."""
