"""What falls due without a request: bots' turns, timers, reminders and housekeeping."""
