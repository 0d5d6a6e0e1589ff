from nappy.table_game.feature import Feature


class LinesFeature(Feature):
    pass
