"""Cheapest paths over the mesh, under one price list and one set of obstacles."""
