"""The commands that read or change the stored evidence."""
