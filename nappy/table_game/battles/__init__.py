"""Contacts between enemies, and the battles that follow."""
