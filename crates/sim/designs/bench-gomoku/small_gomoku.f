// The smallest table, which can start from random bits.
-f hw/gomoku/gomoku.f
--top-module cm_gomoku_core
-GTableBits=4
--x-initial unique
