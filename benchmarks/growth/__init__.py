"""Every route, for a newcomer and for a veteran, in a small database and in a large one."""
