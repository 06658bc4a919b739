"""The pictures on the cards, drawn as SVG from shared parts."""
