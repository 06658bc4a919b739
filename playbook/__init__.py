"""Every rule's arithmetic, in plain Python: no Django, no I/O, no clock."""
