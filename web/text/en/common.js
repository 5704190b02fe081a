export const common = {
  letters: "KQRBN",
  white: "White",
  black: "Black",
  computer: "The computer",
  "computer.named": "Computer, level {level}",

  "nav.label": "Main menu",
  "nav.play": "Play",
  "nav.games": "Games",
  "nav.ladder": "Ladder",
  "nav.coach": "Coach",
  "coach.review": "Review",
  "coach.retry": "Try again",
  learn: "Learn to play",

  "variant.antichess": "Antichess",
  "variant.chess": "Odds chess",
  "variant.takeme": "Take Me",
  "variant.giveaway": "Giveaway",
  "variant.suicide": "Suicide",
  "variant.codrus": "Codrus",
  "motto.antichess": "Lose every piece to win",
  "motto.chess": "Fair for unequal players",
  "motto.takeme": "The victim picks its captor",
  "motto.giveaway": "Antichess with castling",
  "motto.suicide": "Fewer pieces win a stalemate",
  "motto.codrus": "Lose your king to win",
  "title.chess": "Chess",
  "title.antichess-odds": "Antichess odds: {odds}",
  "title.odds": "Odds: {odds}",

  "rules.antichess":
    "Lose all your pieces and you win. A pawn may also become a king, and there is no castling.",
  "rules.giveaway":
    "Lose all your pieces and you win. A pawn may also become a king, and you may castle, even through attack.",
  "rules.suicide":
    "Lose all your pieces and you win. It is antichess as the FICS server plays it, with its own rule for stalemate.",
  "rules.takeme":
    "Lose all your pieces and you win. You pick which piece to take, but if several of yours can take it, its owner picks which one does.",
  "rules.codrus":
    "Have your king captured and you win. You may castle, and a pawn cannot become a king.",
  "rules.captures":
    "If you can capture, you must. There is no check: the king is taken like any other piece.",
  "rules.stalemate.win": "If you have no move, you win.",
  "rules.stalemate.fewer":
    "If a player has no move, the side with fewer pieces wins. Equal numbers draw.",
  "rules.stalemate.joint":
    "If you have no move, you win if you have fewer pieces. Otherwise it is a draw.",
  "rules.stalemate.draw": "If a player has no move, it is a draw.",
  "rules.chess":
    "Ordinary chess: checkmate wins. The stronger player gives odds by starting without some pieces, so that either of you can win.",
  "rules.pawn-and-two": "At pawn and two, the other player also gets two moves to begin with.",
  "rules.head-start":
    "The odds are a head start: whoever takes them has fewer pieces to get rid of.",
  "rules.ladder":
    "Give your names, and the table suggests the next game’s odds: one step harder for the winner.",
  "stalemate.win": "The player with no move wins",
  "stalemate.fewer": "Fewer pieces win",
  "stalemate.joint": "Wins with fewer pieces, else a draw",
  "stalemate.draw": "A draw",

  "settings.title": "Settings",
  "settings.language": "Language",
  "settings.theme": "Look",
  "settings.auto": "Automatic",
  "settings.light": "Light",
  "settings.dark": "Dark",
  "settings.sounds": "Sounds",
  "settings.premoves": "Let me queue a move on my opponent’s turn",
  "settings.forcedMoves": "Play my move for me when there is only one",
  "settings.humanPace": "Let the computer take a moment to move",
  "credits.pieces": "Pieces by Cburnett and Rfc1394, adapted by Stefan Haack",
  "credits.board": "Board: cm-chessboard",
  "credits.font": "Typeface: Fraunces",
};
