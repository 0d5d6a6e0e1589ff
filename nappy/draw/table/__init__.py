"""Paints a measured table and its scene."""
