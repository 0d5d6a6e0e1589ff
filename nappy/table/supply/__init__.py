"""Tracing supply from the table's edge, through depots, to units. A *giver* is the id of a supplier.

`verdict` has the values given and returned. `supplier` keeps the distances from one depot, and `enemy_moves`
says which of them survive an enemy's move. `depots` links the depots outwards from the edge, and `choice`
finds each other piece's best supplier. `chain` does both for one price list, and `supply_net` for several.
"""
