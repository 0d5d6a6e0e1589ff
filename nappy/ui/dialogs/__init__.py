"""Dialogs that both a game and the editors use."""
