from nappy.table_game.feature import Feature


class BattlesFeature(Feature):
    pass
