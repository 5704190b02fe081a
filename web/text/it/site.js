export const site = {
  "site.setup.needs-lan":
    "Per giocare in diretta su due dispositivi serve Largesse su un computer, avviato con «largesse serve --lan». Qui una partita così resta in questo browser: scegli invece «Con un link».",
  "site.games.files":
    "Le tue partite restano solo in questo browser. L’esportazione è un file PGN che porta partite, punteggi e classifica in un altro browser o in «largesse serve», e viceversa.",
  "site.import.file": "Un file PGN",
  "site.games.damaged":
    "La partita {id} è danneggiata. Si ripara importando un’esportazione precedente.",
  "site.error.offline":
    "Una parte di Largesse non è stata caricata. Collegati e riprova, oppure aggiorna il browser.",
  "site.error.disk-full":
    "La memoria del browser è piena, quindi non è stato salvato. Libera spazio e riprova.",
  "site.error.storage":
    "Questo browser non permette a Largesse di conservare le partite. Consenti al sito di salvare dati e ricarica.",
  "error.later-version":
    "Le partite sono state salvate da un Largesse più recente. Chiudi tutte le sue schede e riaprilo.",
  "error.no-backups":
    "Questa è una copia di sicurezza, che legge solo «largesse serve». Esporta da lì.",
  "note.not-persistent":
    "Il browser può cancellare le tue partite se manca spazio o se non torni a lungo. Aggiungi Largesse alla schermata Home, oppure esportale ogni tanto.",
  "note.tablebases-unkept":
    "Nel browser non c’è spazio per le tabelle dei finali: la prossima volta saranno ricalcolate.",
  "note.not-offline":
    "Non è stato possibile salvare Largesse per l’uso offline. Riproverà la prossima volta.",
  "note.update":
    "È pronta una nuova versione. Partirà quando avrai chiuso tutte le schede di Largesse.",
  "note.download": "Sto scaricando ciò che il computer sa. Succede una volta sola.",
  "note.tablebases": "Calcolo delle tabelle dei finali: {done} di {total}",
};
