"""Assemble one task's files, in memory."""
