"""What the apps stand on: settings, the database, serving and the command line."""
