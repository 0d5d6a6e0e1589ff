"""Rosters and other lists, as CSV or as workbooks."""
