"""Measuring over tables that stand apart, joined by links. `joined_pathfinder` is the way in.

Each region is searched by itself (`region_surveys`, `region_search`), and keeps its answers until something
on it changes. `link_search` finds the way from link to link over those answers.
"""
