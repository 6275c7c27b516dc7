"""From a stored memory to a searchable one."""
