"""Measuring on a tabletop map. Each part imports only from those before it.

The map and its values (`tabletop`, `prices`, `obstacles`, `bridges`, `route`) come first. `mesh` cuts the map
up, `search` finds paths and ranges over that, and `supply` traces chains of depots. `survey.Survey` is the
way in. `roads` names what a route passes.
"""
