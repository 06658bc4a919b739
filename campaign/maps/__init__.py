"""The campaign's map. `campaign.maps.drawing.draw_map` draws it for any page or file."""
