"""Cheapest paths and ranges under one price list and one set of obstacles.

`pathfinder` says what can be asked, and `region_pathfinder` answers it within one region.

- What is searched: `ground` prices the patches, `circles` and `rings` add the enemies, `graph` runs scipy's
  search, and `network` puts these together.
- A path: `approach` joins pieces to the network, `field` finds *quick* costs, which are upper bounds, and
  `refine` makes one *exact*. `straight_lines` tidies it, and is also the tape measure.
- A range: `outline` contours a field's costs over a `lattice`.
- `enemy_moves` says which costs survive an enemy's move.
"""
