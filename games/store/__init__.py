"""A game's rows, who may see it, and the one way to change it. It knows no later feature."""
