from nappy.table_game.feature import Feature


class CommandsFeature(Feature):
    pass
