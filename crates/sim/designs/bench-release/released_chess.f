// Its paths lead into the first release's sources.
-f hw/chess/chess.f
--top-module cm_chess_core
