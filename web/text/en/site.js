// On the static site, "site.KEY" stands in for KEY.
export const site = {
  "site.setup.needs-lan":
    "Live play on two devices needs Largesse on a computer, started with “largesse serve --lan”. Here such a game stays in this browser, so choose “By link” instead.",
  "site.games.files":
    "Your games are kept in this browser only. An export is a PGN file that brings the games, the scores and the ladder to another browser or to “largesse serve”, and back.",
  "site.import.file": "A PGN file",
  "site.games.damaged": "The game {id} is damaged. Importing an earlier export mends it.",
  "site.error.offline":
    "Part of Largesse could not be loaded. Go online and try again, or update your browser.",
  "site.error.disk-full":
    "This browser’s storage is full, so that was not saved. Make room and try again.",
  "site.error.storage":
    "This browser does not let Largesse keep games. Allow this site to store data, and reload.",
  "error.later-version":
    "A newer Largesse has saved the games here. Close all its tabs and open it again.",
  "error.no-backups": "That is a backup, which only “largesse serve” reads. Export from there.",
  "note.not-persistent":
    "This browser may clear your games when it runs short of room or you stay away for long. Add Largesse to your home screen, or export them now and then.",
  "note.tablebases-unkept":
    "This browser has no room for the endgame tables, so they will be worked out again next time.",
  "note.not-offline": "Largesse could not be saved for use offline. It tries again next time.",
  "note.update": "A new version is ready. It starts once every tab of Largesse has been closed.",
  "note.download": "Downloading what the computer knows. This happens only once.",
  "note.tablebases": "Working out endgame tables: {done} of {total}",
};
