from nappy.table_game.feature import Feature


class TablesFeature(Feature):
    pass
