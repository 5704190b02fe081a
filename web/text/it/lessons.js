export const lessons = {
  "mark.star": "stella",
  "learn.about": "Lezioni brevi e piccoli giochi, dalla prima mossa allo scacco matto.",
  "learn.all-done": "Hai finito tutte le lezioni. È ora di giocare!",
  "learn.begin": "Comincia da qui",
  "learn.go-on": "Continua: {lesson}",
  "learn.progress": "{done} su {count} completati",
  "learn.pieces": "I pezzi",
  "learn.games": "Piccoli giochi",
  "learn.rules": "Scacco e mosse speciali",
  "learn.mates": "Scacco matto",
  "learn.antichess": "Vinciperdi",
  "learn.first-game": "La tua prima partita",
  "learn.first-game.about":
    "Il computer gioca al livello più facile. A scacchi comincia anche senza la donna.",
  "learn.play": "Gioca una partita vera",
  "learn.play-chess": "Gioca a scacchi",
  "learn.play-antichess": "Gioca a vinciperdi",
  "lesson.next-lesson": "Prossima lezione",
  "lesson.how": "Tocca il pezzo, poi dove deve andare.",
  "lesson.watch": "Guarda la mossa del Nero",
  "lesson.no-hint": "Ritira qualche mossa e chiedi di nuovo.",
  "lesson.fewest": "{moves} mosse. Ci riesci in {fewest}?",
  "lesson.fault.no-check": "Questo non è scacco",
  "lesson.fault.escapes": "Scacco, ma il Nero si salva",
  "lesson.fault.can-move": "Il Nero può ancora muovere",
  "lesson.fault.taken": "Ora il Nero può catturarlo",
  "lesson.fault.not-safe-capture": "Non hai catturato niente",
  "lesson.fault.not-no-stalemate": "Muovi il pedone",
  "lesson.fault.stalemate": "Stallo: è solo patta",
  "lesson.fault.dead": "Resta troppo poco per il matto",
  "lesson.fault.repetition": "Tre volte la stessa posizione: patta",
  "lesson.fault.fifty-moves": "Cinquanta mosse senza matto: patta",
  "lesson.fault.stuck": "Il resto non si raggiunge più",
  "lesson.fault.last-rank": "Il Nero è arrivato prima",
  "lesson.fault.all-taken": "Il Nero ha catturato tutto",
  "lesson.fault.blocked": "Nessuno può muovere: patta",

  "lesson.rook": "La torre",
  "lesson.rook.1": "La torre muove in linea retta, quanto vuole. Raccogli le stelle!",
  "lesson.rook.2": "Su, giù, a destra o a sinistra. Fermati su ogni stella.",
  "lesson.rook.3": "La torre non può saltare il tuo pedone. Trova la strada per le stelle.",

  "lesson.bishop": "L’alfiere",
  "lesson.bishop.1": "L’alfiere muove in diagonale, quanto vuole. Raccogli le stelle!",
  "lesson.bishop.2": "Un alfiere resta sempre sul suo colore. Fermati su ogni stella.",
  "lesson.bishop.3": "Hai un alfiere per ogni colore. Usali tutti e due.",

  "lesson.queen": "La donna",
  "lesson.queen.1":
    "La donna muove dritta come la torre, o in diagonale come l’alfiere. Raccogli le stelle!",
  "lesson.queen.2": "È il tuo pezzo più forte. Riesci a prendere una stella a ogni mossa?",

  "lesson.king": "Il re",
  "lesson.king.1": "Il re fa un solo passo, in qualsiasi direzione. Raccogli le stelle!",
  "lesson.king.2": "È lento, ma è il più importante. Portalo su ogni stella.",

  "lesson.knight": "Il cavallo",
  "lesson.knight.1": "Il cavallo salta a L: due case dritto, poi una di lato.",
  "lesson.knight.2": "Solo il cavallo può saltare gli altri pezzi. Salta fino alle stelle!",
  "lesson.knight.3": "Raccoglile tutte. Per una stella serve più di un salto.",

  "lesson.pawn": "Il pedone",
  "lesson.pawn.1": "Il pedone avanza di una casa, e non torna mai indietro.",
  "lesson.pawn.2": "Alla sua prima mossa, il pedone può avanzare di due case.",
  "lesson.pawn.3": "Il pedone cattura una casa avanti in diagonale. Cattura tutti i pedoni neri.",

  "lesson.capture": "Catturare",
  "lesson.capture.1":
    "Vai sulla casa di un pezzo nero per catturarlo. Prendili tutti: stanno fermi.",
  "lesson.capture.2": "Ora catturali tutti con il cavallo.",
  "lesson.capture.3":
    "La donna vale 9 pedoni, la torre 5, l’alfiere e il cavallo 3. Cattura il pezzo che vale di più.",
  "lesson.capture.4": "Anche il Nero può catturare! Prendi il pezzo che nessuno difende.",

  "lesson.race": "Corsa dei pedoni",
  "lesson.race.1": "Ora muove anche il Nero. Vince il primo pedone che arriva in fondo!",
  "lesson.race.2": "Porta per primo un pedone in fondo. Cattura, se ti apre la strada.",
  "lesson.race.3":
    "Otto contro otto. Fai che i pedoni si difendano tra loro, e portane uno in fondo.",

  "lesson.hunt": "Caccia ai pedoni",
  "lesson.hunt.1":
    "Cattura tutti i pedoni con la torre prima che uno arrivi in fondo. Non farti prendere!",
  "lesson.hunt.2": "Cattura i due pedoni con il cavallo prima che uno arrivi in fondo.",
  "lesson.hunt.3": "Una donna contro otto pedoni. Catturali tutti, ma attenzione a quelli difesi.",

  "lesson.check": "Scacco",
  "lesson.check.1": "Attaccare il re si chiama dare scacco. Dai scacco con la torre.",
  "lesson.check.2": "Dai scacco con il cavallo.",
  "lesson.check.3": "Il tuo re è sotto scacco, e devi salvarlo subito. Spostalo.",
  "lesson.check.4": "Questo re non può scappare. Metti un pezzo in mezzo.",
  "lesson.check.5": "Il terzo modo di parare lo scacco: cattura chi attacca.",

  "lesson.castling": "L’arrocco",
  "lesson.castling.1":
    "Muovi il re di due case verso la torre, e la torre lo scavalca. È l’arrocco.",
  "lesson.castling.2":
    "Arrocca dall’altro lato. Si può solo se il re e quella torre non hanno mai mosso.",
  "lesson.castling.3":
    "Il re non arrocca se è sotto scacco, se ci passa o se ci finisce. Arrocca dal lato sicuro.",

  "lesson.promotion": "La promozione",
  "lesson.promotion.1": "Un pedone che arriva in fondo diventa un altro pezzo. Fai una donna!",
  "lesson.promotion.2": "Cattura la torre e fai una donna, con una sola mossa.",
  "lesson.promotion.3":
    "Puoi scegliere anche torre, alfiere o cavallo. Fai un cavallo con scacco, poi cattura la donna.",

  "lesson.en-passant": "En passant",
  "lesson.en-passant.1":
    "Se un pedone avanza di due case e si ferma accanto al tuo, puoi catturarlo come se ne avesse fatta una.",
  "lesson.en-passant.2":
    "Si può fare solo alla mossa subito dopo. Cattura il pedone appena avanzato.",

  "lesson.mate": "Matto in una",
  "lesson.mate.1":
    "Uno scacco senza scampo è scacco matto, e vince la partita. Questo re è chiuso dai suoi pedoni. Dagli matto!",
  "lesson.mate.2": "Una torre tiene il re sul bordo. Dai matto con l’altra.",
  "lesson.mate.3": "Il tuo re controlla le case che ha intorno. Dai matto con la donna.",
  "lesson.mate.4": "I due re sono uno di fronte all’altro. Dai matto con la torre.",
  "lesson.mate.5": "Il re nero è chiuso dai suoi stessi pezzi. Dai matto con un salto.",
  "lesson.mate.6":
    "Una partita vera. La donna e l’alfiere mirano allo stesso pedone. Matto in una!",

  "lesson.stalemate": "Lo stallo",
  "lesson.stalemate.1":
    "Nessuno scacco, ma nessuna mossa: è stallo, e non vince nessuno. Segui la freccia per vederlo.",
  "lesson.stalemate.2": "Quando stai vincendo, attenzione allo stallo. Dai matto in una.",
  "lesson.stalemate.3":
    "Qui una nuova donna darebbe stallo. Promuovi al pezzo più forte dopo di lei.",

  "lesson.two-rooks": "Due torri",
  "lesson.two-rooks.1":
    "Dai scacco con una torre, poi con l’altra, come su una scala, fino al matto.",
  "lesson.two-rooks.2":
    "Sali la scala fino al matto. Se il re si avvicina a una torre, portala lontano.",

  "lesson.queen-mate": "Re e donna",
  "lesson.queen-mate.1": "La donna tiene il re sul bordo. Avvicina il tuo re, poi dai matto.",
  "lesson.queen-mate.2":
    "Resta a un salto di cavallo dal re per spingerlo al bordo. Lasciagli una mossa, porta il tuo re e dai matto.",

  "lesson.rook-mate": "Re e torre",
  "lesson.rook-mate.1":
    "Avvicina il tuo re. Quando i re sono uno di fronte all’altro, dai matto con la torre.",
  "lesson.rook-mate.2":
    "Il più difficile. Chiudi il re con la torre, difendila con il tuo re e stringi il recinto fino al matto.",

  "lesson.give-away": "Regala tutto",
  "lesson.give-away.1":
    "Devi catturare, ma scegli tu cosa. Scegli la cattura che obbliga il Nero a prenderti la torre.",
  "lesson.give-away.2": "Anche il Nero deve catturare. Dai alla torre un pedone a ogni mossa.",
  "lesson.give-away.3": "Dai all’alfiere un pedone a ogni mossa, finché non ne hai più.",

  "lesson.step": "Passo {number} di {count}",
  "lesson.next": "Avanti",
  "lesson.well-done": "Ben fatto!",
  "lesson.other": "Cerca un’altra mossa",
  "lesson.rules": "Come si gioca a vinciperdi",
  "lesson.rules.about": "Tutte le regole in cinque mosse.",
  "lesson.rules.1":
    "A vinciperdi vince chi perde tutti i pezzi. Ma se puoi catturare, devi farlo. Prendi il pedone.",
  "lesson.rules.2":
    "Il re non ha nulla di speciale. Non c’è scacco, e si continua anche senza di lui. Catturalo.",
  "lesson.rules.3":
    "Anche l’avversario deve catturare. Metti il tuo ultimo pezzo dove il re è costretto a prenderlo.",
  "lesson.rules.4": "Un pedone può diventare qualsiasi pezzo, perfino un re. Fanne uno.",
  "lesson.rules.5": "Vinci anche se tocca a te e non hai mosse. Blocca il tuo pedone.",
  "lesson.torngren": "Lo studio di Törngren",
  "lesson.torngren.about": "Due pedoni e una sorpresa, dal 1929.",
  "lesson.torngren.1":
    "P. H. Törngren, 1929. Il Bianco vince la corsa arrivando secondo, così sceglie il pezzo dopo il Nero. Non avere fretta.",
  "lesson.torngren.2":
    "Il Nero ha fatto una torre. Scegli il pezzo che può andare in a1 quando la torre si sposta, e regalalo lì.",
  "lesson.torngren.3":
    "Se il Nero fa un re, serve un altro pezzo: uno che non attacchi a1 e sappia dare la caccia al re.",
  "lesson.bronstein": "Le linee di Bronstein",
  "lesson.bronstein.about": "Regala tutti e sedici i pezzi dopo 1.d4, 1.d3 e 1.e4.",
  "lesson.bronstein.1":
    "1.d4 perde per forza. Segui la linea di David Bronstein, e guarda l’alfiere bianco divorare il tuo esercito.",
  "lesson.bronstein.2":
    "1.d3 libera lo stesso alfiere. Offrigli subito un pedone, e il Bianco non avrà più una mossa libera.",
  "lesson.bronstein.3":
    "Dopo 1.e4 tocca all’altro alfiere. Alla quarta mossa il Bianco può scegliere; qui prende il re.",
  "lesson.bronstein.4":
    "La stessa apertura, ma alla quarta mossa il Bianco prende l’alfiere. Non va meglio.",
  "lesson.odds": "Dare e ricevere un vantaggio",
  "lesson.odds.about": "A che cosa deve puntare ciascuno.",
  "lesson.odds.1":
    "Hai ricevuto un cavallo, quindi l’avversario attaccherà presto. Prima di ogni mossa chiediti che cosa minaccia. Para il matto in f7.",
  "lesson.odds.2":
    "Quando sei in vantaggio, cambia i pezzi. Con meno pezzi ci sono meno tranelli, e il tuo in più conta di più. Cambia le donne.",
  "lesson.odds.3":
    "Ora sei tu a dare il cavallo. I cambi aiutano l’avversario, quindi tieni viva la partita. Togli la donna dalla colonna aperta, o chiudila con un alfiere.",
  "lesson.odds.4":
    "Senza il pedone f il re è scoperto, e la solita 1… e5 è un errore. Mostra perché, con uno scacco.",
};
