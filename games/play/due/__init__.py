"""What falls due without a request: bots' turns, timers and reminders."""
