export const common = {
  letters: "RDTAC",
  white: "Bianco",
  black: "Nero",
  computer: "Il computer",
  "computer.named": "Computer, livello {level}",

  "nav.label": "Menu principale",
  "nav.play": "Gioca",
  "nav.games": "Partite",
  "nav.ladder": "Classifica",
  "nav.coach": "Maestro",
  "coach.review": "Revisione",
  "coach.retry": "Riprova",
  learn: "Impara a giocare",

  "variant.antichess": "Vinciperdi",
  "variant.chess": "Scacchi a vantaggio",
  "variant.takeme": "Take Me",
  "variant.giveaway": "Giveaway",
  "variant.suicide": "Suicide",
  "variant.codrus": "Codro",
  "motto.antichess": "Vince chi perde tutto",
  "motto.chess": "Alla pari, anche tra impari",
  "motto.takeme": "La preda sceglie chi la prende",
  "motto.giveaway": "Vinciperdi con l’arrocco",
  "motto.suicide": "Nello stallo vince chi ha meno",
  "motto.codrus": "Vince chi perde il re",
  "title.chess": "Scacchi",
  "title.antichess-odds": "Vinciperdi con vantaggio: {odds}",
  "title.odds": "Vantaggio: {odds}",

  "rules.antichess":
    "Vince chi perde tutti i pezzi. Un pedone può diventare anche re, e non c’è arrocco.",
  "rules.giveaway":
    "Vince chi perde tutti i pezzi. Un pedone può diventare anche re, e si può arroccare anche sotto attacco.",
  "rules.suicide":
    "Vince chi perde tutti i pezzi. È il vinciperdi del server FICS, con una sua regola per lo stallo.",
  "rules.takeme":
    "Vince chi perde tutti i pezzi. Scegli tu quale pezzo catturare, ma se più pezzi possono prenderlo è l’avversario a scegliere quale.",
  "rules.codrus":
    "Vince chi si fa catturare il re. Si può arroccare, e un pedone non può diventare re.",
  "rules.captures":
    "Se puoi catturare, devi farlo. Non c’è scacco: il re si cattura come ogni altro pezzo.",
  "rules.stalemate.win": "Se non hai mosse, vinci.",
  "rules.stalemate.fewer":
    "Se un giocatore non ha mosse, vince chi ha meno pezzi. A parità è patta.",
  "rules.stalemate.joint": "Se non hai mosse, vinci se hai meno pezzi. Altrimenti è patta.",
  "rules.stalemate.draw": "Se un giocatore non ha mosse, è patta.",
  "rules.chess":
    "Scacchi normali: vince chi dà scacco matto. Il più forte dà un vantaggio partendo senza alcuni pezzi, così possono vincere entrambi.",
  "rules.pawn-and-two": "Con pedone e due tratti, l’altro comincia anche con due mosse.",
  "rules.head-start": "Chi riceve il vantaggio parte con meno pezzi da perdere.",
  "rules.ladder":
    "Scrivete i vostri nomi, e il tavolo proporrà il prossimo vantaggio: un gradino più difficile per chi ha vinto.",
  "stalemate.win": "Vince chi non ha mosse",
  "stalemate.fewer": "Vince chi ha meno pezzi",
  "stalemate.joint": "Vince se ha meno pezzi, altrimenti patta",
  "stalemate.draw": "Patta",

  "settings.title": "Impostazioni",
  "settings.language": "Lingua",
  "settings.theme": "Aspetto",
  "settings.auto": "Automatico",
  "settings.light": "Chiaro",
  "settings.dark": "Scuro",
  "settings.sounds": "Suoni",
  "settings.premoves": "Permetti le premosse",
  "settings.forcedMoves": "Muovi per me quando ho una sola mossa",
  "settings.humanPace": "Lascia che il computer ci pensi un momento",
  "credits.pieces": "Pezzi di Cburnett e Rfc1394, adattati da Stefan Haack",
  "credits.board": "Scacchiera: cm-chessboard",
  "credits.font": "Carattere: Fraunces",
};
