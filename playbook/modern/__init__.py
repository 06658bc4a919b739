"""Modern: "BrikWars Unofficial Rules", by Zack. Rules N1 to N11."""

from playbook.modern.game import Modern

GAME = Modern()
