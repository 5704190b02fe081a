export const site = {
  "site.setup.needs-lan":
    "For å spille direkte på to enheter må Largesse kjøre på en datamaskin, startet med «largesse serve --lan». Her blir et slikt parti i denne nettleseren, så velg heller «Med lenke».",
  "site.games.files":
    "Partiene dine ligger bare i denne nettleseren. En eksport er en PGN-fil som tar partiene, resultatene og stigen med til en annen nettleser eller til «largesse serve», og tilbake.",
  "site.import.file": "En PGN-fil",
  "site.games.damaged": "Partiet {id} er skadet. Importer en tidligere eksport for å reparere det.",
  "site.error.offline":
    "En del av Largesse kunne ikke lastes. Koble til nettet og prøv igjen, eller oppdater nettleseren.",
  "site.error.disk-full":
    "Nettleserens lagringsplass er full, så dette ble ikke lagret. Frigjør plass og prøv igjen.",
  "site.error.storage":
    "Denne nettleseren lar ikke Largesse ta vare på partier. La nettstedet lagre data, og last siden på nytt.",
  "error.later-version":
    "En nyere Largesse har lagret partiene her. Lukk alle fanene med Largesse, og åpne den igjen.",
  "error.no-backups":
    "Dette er en sikkerhetskopi, som bare «largesse serve» leser. Eksporter derfra.",
  "note.not-persistent":
    "Nettleseren kan slette partiene dine hvis den får lite plass eller du er lenge borte. Legg Largesse til på Hjem-skjermen, eller eksporter dem nå og da.",
  "note.tablebases-unkept":
    "Nettleseren har ikke plass til sluttspilltabellene, så de regnes ut på nytt neste gang.",
  "note.not-offline": "Largesse kunne ikke lagres for bruk uten nett. Den prøver igjen neste gang.",
  "note.update": "En ny versjon er klar. Den starter når alle fanene med Largesse er lukket.",
  "note.download": "Laster ned det datamaskinen kan. Det skjer bare én gang.",
  "note.tablebases": "Regner ut sluttspilltabeller: {done} av {total}",
};
