"""The routes of friends, opponents and profiles."""
