"""Tracing supply from the table's edge, through depots, to units. A *giver* is the id of a supplier.

`verdict` has the values given and returned. `depots` links the depots outwards from the edge, and a chooser
finds each other piece's best supplier. `chain` does both for one price list, and `supply_net` for several.
`supplier` says what they ask for; `region_supplier` and `choice` answer within one region, and `across_links`
on joined tables.
"""
