"""W1 to W8: "LEGO Star Wars Table Top"."""

from playbook.starwars.game import StarWars

GAME = StarWars()
