from nappy.table_game.feature import Feature


class CouriersFeature(Feature):
    pass
