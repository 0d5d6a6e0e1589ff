"""Contacts, battles and rolled rallies."""
