"""Friends, opponents and profiles."""
