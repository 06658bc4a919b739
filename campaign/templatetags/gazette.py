"""What a template needs to draw blocks."""

from django import template

from campaign.exports.blocks import Row, TableBlock

register = template.Library()


@register.filter
def labelled(table: TableBlock) -> list[tuple[Row, list[tuple[str, str]]]]:
    """Each row, with a heading beside each of its cells."""
    return [(row, list(zip(table.headings[1:], row.cells, strict=True))) for row in table.rows]
