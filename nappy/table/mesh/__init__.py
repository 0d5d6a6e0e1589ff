"""The *bare* table, with no prices and no obstacles, as a graph. It is worked out once for a map.

`linework` cleans up the map's shapes, and `patches` cuts them into *patches* of one ground, with *borders*
between. `walls` says whether a line stays on its patch. `visibility_graph` marks *spots* (the nodes) along
the borders, and joins them by *links* (the edges), each from a *tail* to a *head*. `mesh_arrays` holds the
slow results, for saving.
"""
