"""`bot`: a user's function plays on a server, from the user's own machine."""
