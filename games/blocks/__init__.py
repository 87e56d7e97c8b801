"""Who keeps whom away. A block works both ways, whoever made it, and is never announced."""
