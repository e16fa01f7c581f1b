// A ring with a slot that stays empty.
-f hw/chess/chess.f
--top-module cm_chess_core_full
-GTableBits=8 -GNetworkWidth=8 -GSearches=3
