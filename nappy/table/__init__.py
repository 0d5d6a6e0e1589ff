"""Measuring on a tabletop map. Each part imports only from those before it.

The map and its values (`floor`, `tabletop`, `prices`, `regions`, `obstacles`, `bridges`, `route`) come first.
`mesh` cuts a region up, `search` finds paths and ranges over that, `joined` carries them across links, and
`supply` traces chains of depots. `survey.Survey` is the way in. `roads` names what a route passes.
"""
