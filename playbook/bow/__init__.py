"""BOW, the Bricks Only Wargame by Alban Nanty: rules K1 to K15."""

from playbook.bow.game import Bow

GAME = Bow()
