"""Lays a summary out as a print, a PDF or a web page. Knows no particular game."""
