"""The grid in which a club moves in.

`sheets` turns a file into lines of cells, and `reading` sorts those into the `tables`, by the headings in `columns`.
`review` makes the fields of `move-in` of them, or names the cells at fault. `forms` carries it all to a page and back.
"""
