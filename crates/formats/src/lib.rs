//! Readers and writers of users' files: FEN, EPD, PGN.
