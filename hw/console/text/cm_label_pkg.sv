// What the modules that choose the console's words say to cm_text_painter.

package cm_label_pkg;
  import cm_art_pkg::*;
  import cm_scene_pkg::*;
  import cm_console_pkg::*;

  // A phrase between two columns, and the number for its digits. All zeros is no label.
  typedef struct packed {
    phrase_t     phrase;
    style_e      style;
    logic        centred;
    logic [4:0]  first;
    logic [4:0]  last;
    logic [13:0] number;
  } label_t;

  function automatic label_t from_column(input logic [4:0] first, input phrase_t phrase,
                                         input style_e style, input logic [13:0] number);
    return {phrase, style, 1'b0, first, 5'd31, number};
  endfunction

  function automatic label_t plain(input phrase_t phrase, input style_e style);
    return from_column('0, phrase, style, '0);
  endfunction

  // A piece's figure, and a column for a count.
  function automatic phrase_t figure(input logic [2:0] role);
    case (role)
      cm_chess_link_pkg::RolePawn: return PhrasePawns;
      cm_chess_link_pkg::RoleKnight: return PhraseKnights;
      cm_chess_link_pkg::RoleBishop: return PhraseBishops;
      cm_chess_link_pkg::RoleRook: return PhraseRooks;
      cm_chess_link_pkg::RoleQueen: return PhraseQueens;
      default: return PhraseKings;
    endcase
  endfunction

  function automatic logic is_won(input verdict_e verdict);
    return verdict >= VerdictCheckmate && verdict < VerdictStalemate;
  endfunction

  function automatic logic is_drawn(input verdict_e verdict);
    return verdict >= VerdictStalemate;
  endfunction

  // A menu has room for the longer names.
  function automatic phrase_t verdict_phrase(input verdict_e verdict, input logic long);
    case (verdict)
      VerdictLogFull: return PhraseLogFull;
      VerdictRefused: return PhraseRefused;
      VerdictCheckmate: return PhraseCheckmate;
      VerdictFive: return PhraseFive;
      VerdictResigned: return PhraseResigned;
      VerdictFlag: return PhraseFlag;
      VerdictStalemate: return PhraseStalemate;
      VerdictMaterial: return long ? PhraseInsufficientMaterial : PhraseMaterial;
      VerdictFiftyMoves: return PhraseFiftyMoves;
      VerdictRepetition: return long ? PhraseThreefoldRepetition : PhraseRepetition;
      VerdictFullBoard: return PhraseFullBoard;
      VerdictAgreed: return PhraseAgreed;
      VerdictFlagDrawn: return PhraseFlagDrawn;
      default: return PhraseOptions;
    endcase
  endfunction

  function automatic phrase_t result_phrase(input verdict_e verdict, input logic black_lost);
    if (is_drawn(verdict)) return PhraseDraw;
    return black_lost ? PhraseWhiteWins : PhraseBlackWins;
  endfunction
endpackage
