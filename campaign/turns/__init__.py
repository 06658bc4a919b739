"""B1 to B5, forum battles: a host moves the bricks, players send orders, and each turn is published as panels."""
