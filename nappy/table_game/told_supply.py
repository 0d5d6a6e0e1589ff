"""Supply as a commander in the fog knows it."""

from nappy.table_game.pieces import TablePiece
from nappy.table_game.supply import Supply, Verdict


class ToldSupply(Supply):
    """Verdicts without figures. He cannot see the whole chain, so his own would be wrong."""

    def _judge(self, piece: TablePiece, exact: bool) -> Verdict:
        if not piece.on_table or piece.side not in self.sides:
            return super()._judge(piece, exact)
        return Verdict(in_supply=self._position.told[piece.id], basis="fed" if piece.fed else "told")
