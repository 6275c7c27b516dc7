"""What an agent keeps about its own work: reminders, state, a timeline, snapshots and usage. Each is a memory."""
