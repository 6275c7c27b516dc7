"""The memory itself, and every change that can be made to one."""
