// The widest network, half of which starts silent.
-f hw/chess/chess.f
--top-module cm_chess_core
-GTableBits=8 -GNetworkWidth=64
