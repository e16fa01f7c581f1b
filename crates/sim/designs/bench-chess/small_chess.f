// The DE10-Lite's configuration.
-f hw/chess/chess.f
--top-module cm_chess_core_full
-GTableBits=8 -GNetworkWidth=8
--x-initial unique
