export const lessons = {
  "mark.star": "star",
  "learn.about": "Short lessons and small games, from the first move to checkmate.",
  "learn.all-done": "You have done every lesson. Time for a game!",
  "learn.begin": "Start here",
  "learn.go-on": "Go on: {lesson}",
  "learn.progress": "{done} of {count} done",
  "learn.pieces": "The pieces",
  "learn.games": "Small games",
  "learn.rules": "Check and special moves",
  "learn.mates": "Checkmate",
  "learn.antichess": "Antichess",
  "learn.first-game": "Your first game",
  "learn.first-game.about":
    "The computer plays its gentlest. In chess it also starts without its queen.",
  "learn.play": "Play a real game",
  "learn.play-chess": "Play chess",
  "learn.play-antichess": "Play antichess",
  "lesson.next-lesson": "Next lesson",
  "lesson.how": "Tap the piece, then where it should go.",
  "lesson.watch": "Watch Black’s move",
  "lesson.no-hint": "Take a few moves back, and ask again.",
  "lesson.fewest": "{moves} moves. Can you do it in {fewest}?",
  "lesson.fault.no-check": "That is not check",
  "lesson.fault.escapes": "Check, but Black gets out",
  "lesson.fault.can-move": "Black can still move",
  "lesson.fault.taken": "Now Black can take it",
  "lesson.fault.not-safe-capture": "That took nothing",
  "lesson.fault.not-no-stalemate": "Move the pawn",
  "lesson.fault.stalemate": "Stalemate: only a draw",
  "lesson.fault.dead": "Too little is left to mate",
  "lesson.fault.repetition": "The same position three times: a draw",
  "lesson.fault.fifty-moves": "Fifty moves and no mate: a draw",
  "lesson.fault.stuck": "The rest is out of reach",
  "lesson.fault.last-rank": "Black got there first",
  "lesson.fault.all-taken": "Black has taken everything",
  "lesson.fault.blocked": "Nobody can move: a draw",

  "lesson.rook": "The rook",
  "lesson.rook.1": "The rook moves in straight lines, as far as it likes. Collect the stars!",
  "lesson.rook.2": "Up, down, left or right. Stop on every star.",
  "lesson.rook.3": "The rook cannot jump over your pawn. Find a way to the stars.",

  "lesson.bishop": "The bishop",
  "lesson.bishop.1": "The bishop moves on a slant, as far as it likes. Collect the stars!",
  "lesson.bishop.2": "A bishop stays on its own colour all game. Stop on every star.",
  "lesson.bishop.3": "You have one bishop for each colour. Use them both.",

  "lesson.queen": "The queen",
  "lesson.queen.1":
    "The queen moves straight like a rook, or on a slant like a bishop. Collect the stars!",
  "lesson.queen.2": "She is your strongest piece. Can you reach a star with every move?",

  "lesson.king": "The king",
  "lesson.king.1": "The king takes one step, in any direction. Collect the stars!",
  "lesson.king.2": "He is slow, but he matters most. Walk him to every star.",

  "lesson.knight": "The knight",
  "lesson.knight.1": "The knight jumps in an L: two squares straight, then one to the side.",
  "lesson.knight.2": "Only the knight can jump over other pieces. Hop out to the stars!",
  "lesson.knight.3": "Collect them all. One star needs more than one jump.",

  "lesson.pawn": "The pawn",
  "lesson.pawn.1": "The pawn walks one square forward, and never back.",
  "lesson.pawn.2": "On its very first move, a pawn may go two squares.",
  "lesson.pawn.3": "A pawn captures one square forward on a slant. Take all the black pawns.",

  "lesson.capture": "Capturing",
  "lesson.capture.1":
    "Move onto a black piece to take it off the board. Take them all: they stand still.",
  "lesson.capture.2": "Now take them all with the knight.",
  "lesson.capture.3":
    "A queen is worth 9 pawns, a rook 5, a bishop or knight 3. Take the piece that is worth most.",
  "lesson.capture.4": "Black can capture too! Take the piece that nobody guards.",

  "lesson.race": "Pawn race",
  "lesson.race.1": "Now Black moves too. The first pawn to reach the far side wins!",
  "lesson.race.2": "Get a pawn to the far side first. Capture when it clears your way.",
  "lesson.race.3": "Eight against eight. Let your pawns guard each other, and get one across.",

  "lesson.hunt": "Pawn hunt",
  "lesson.hunt.1":
    "Take every pawn with your rook before one gets across. Do not let them take you!",
  "lesson.hunt.2": "Catch both pawns with your knight before one gets across.",
  "lesson.hunt.3": "One queen against eight pawns. Take them all, and watch which are guarded.",

  "lesson.check": "Check",
  "lesson.check.1": "Attacking the king is called check. Give check with your rook.",
  "lesson.check.2": "Give check with your knight.",
  "lesson.check.3": "Your king is in check, and you must save him at once. Step out of the way.",
  "lesson.check.4": "This king cannot run. Put a piece in between.",
  "lesson.check.5": "The third way out of check: take the attacker.",

  "lesson.castling": "Castling",
  "lesson.castling.1":
    "Move your king two squares towards the rook, and the rook hops over him. That is castling.",
  "lesson.castling.2":
    "Castle on the other side. It is allowed only if that king and rook have never moved.",
  "lesson.castling.3":
    "The king may not castle out of check, into it or across it. Castle on the safe side.",

  "lesson.promotion": "Promotion",
  "lesson.promotion.1": "A pawn that reaches the far side becomes another piece. Make a queen!",
  "lesson.promotion.2": "Take the rook and make a queen, in one move.",
  "lesson.promotion.3":
    "You may choose a rook, bishop or knight too. Make a knight with check, then take the queen.",

  "lesson.en-passant": "En passant",
  "lesson.en-passant.1":
    "When a pawn jumps two squares and lands beside yours, you may take it as if it had gone one.",
  "lesson.en-passant.2":
    "That is allowed only on the very next move. Take the pawn that has just jumped.",

  "lesson.mate": "Mate in one",
  "lesson.mate.1":
    "A check with no way out is checkmate, and wins the game. This king is stuck behind his pawns. Mate him!",
  "lesson.mate.2": "One rook keeps the king on the edge. Mate with the other.",
  "lesson.mate.3": "Your king guards the squares next to him. Mate with the queen.",
  "lesson.mate.4": "The kings stand face to face. Mate with the rook.",
  "lesson.mate.5": "Black’s own pieces shut the king in. Mate in one jump.",
  "lesson.mate.6": "A real game. Your queen and bishop aim at the same pawn. Mate in one!",

  "lesson.stalemate": "Stalemate",
  "lesson.stalemate.1":
    "Not in check, but no move to make: that is stalemate, and nobody wins. Follow the arrow to see one.",
  "lesson.stalemate.2": "When you are winning, watch out for stalemate. Mate in one.",
  "lesson.stalemate.3": "A new queen would be stalemate here. Promote to the next best piece.",

  "lesson.two-rooks": "Two rooks",
  "lesson.two-rooks.1":
    "Check with one rook, then the other, like climbing a ladder, until it is mate.",
  "lesson.two-rooks.2":
    "Climb the ladder to mate. If the king comes near a rook, slide it far away.",

  "lesson.queen-mate": "King and queen",
  "lesson.queen-mate.1":
    "Your queen keeps the king on the edge. Walk your own king closer, then mate.",
  "lesson.queen-mate.2":
    "Stay a knight’s jump from the king to push him to the edge. Leave him a move, bring your king, and mate.",

  "lesson.rook-mate": "King and rook",
  "lesson.rook-mate.1":
    "Bring your king closer. When the kings stand face to face, mate with the rook.",
  "lesson.rook-mate.2":
    "The hardest one. Fence the king in with your rook, guard it with your king, and shrink the box until it is mate.",

  "lesson.give-away": "Give it all away",
  "lesson.give-away.1":
    "You must capture, but you choose which. Pick the capture that makes Black take your rook.",
  "lesson.give-away.2": "Black must capture too. Feed the rook a pawn on every move.",
  "lesson.give-away.3": "Feed the bishop a pawn on every move, until you have none.",

  "lesson.step": "Step {number} of {count}",
  "lesson.next": "Next step",
  "lesson.well-done": "Well done!",
  "lesson.other": "Look for another move",
  "lesson.rules": "How to play antichess",
  "lesson.rules.about": "All the rules in five moves.",
  "lesson.rules.1":
    "In antichess you win by losing all your pieces. The catch: if you can capture, you must. Take the pawn.",
  "lesson.rules.2":
    "The king is nothing special. There is no check, and the game goes on without him. Take him.",
  "lesson.rules.3":
    "Your opponent must capture too. Put your last piece where the king has to take it.",
  "lesson.rules.4": "A pawn may become any piece, even a king. Make one.",
  "lesson.rules.5": "You also win if it is your turn and you have no move. Get your pawn stuck.",
  "lesson.torngren": "Törngren’s study",
  "lesson.torngren.about": "Two pawns and a surprise, from 1929.",
  "lesson.torngren.1":
    "P. H. Törngren, 1929. White wins this race by coming second, and so choosing a piece after Black has. Do not hurry.",
  "lesson.torngren.2":
    "Black has made a rook. Choose the piece that can go to a1 once the rook has left, and give it away there.",
  "lesson.torngren.3":
    "If Black makes a king, another piece is needed: one that does not attack a1, and can hunt a king down.",
  "lesson.bronstein": "Bronstein’s lines",
  "lesson.bronstein.about": "Give away all sixteen pieces after 1.d4, 1.d3 and 1.e4.",
  "lesson.bronstein.1":
    "1.d4 loses by force. Follow David Bronstein’s line, and watch White’s bishop eat its way through your army.",
  "lesson.bronstein.2":
    "1.d3 lets the same bishop out. Offer it a pawn at once, and White never gets a free move.",
  "lesson.bronstein.3":
    "After 1.e4 it is the other bishop. At move four White has a choice; here the king is taken.",
  "lesson.bronstein.4":
    "The same opening, but White takes the bishop at move four. It is no better.",
  "lesson.odds": "Giving and taking odds",
  "lesson.odds.about": "What each side should aim for.",
  "lesson.odds.1":
    "You have been given a knight, so your opponent will attack early. Before each move, ask what is threatened. Stop the mate on f7.",
  "lesson.odds.2":
    "When you are ahead, trade. With fewer pieces there are fewer tricks, and your extra one counts for more. Exchange the queens.",
  "lesson.odds.3":
    "Now you give the knight. Trades help your opponent, so keep the game full of chances. Move your queen off the open file, or block it with a bishop.",
  "lesson.odds.4":
    "At pawn odds the missing f-pawn leaves the king in a draught, and the usual 1… e5 is a mistake. Show why, with a check.",
};
