"""The accounts' routes. Each feature's file has its views, with their bodies and answers."""
