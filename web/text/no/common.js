export const common = {
  letters: "KDTLS",
  white: "Hvit",
  black: "Svart",
  computer: "Datamaskinen",
  "computer.named": "Datamaskin, nivå {level}",

  "nav.label": "Hovedmeny",
  "nav.play": "Spill",
  "nav.games": "Partier",
  "nav.ladder": "Stige",
  "nav.coach": "Trener",
  "coach.review": "Gjennomgang",
  "coach.retry": "Prøv igjen",
  learn: "Lær å spille",

  "variant.antichess": "Antisjakk",
  "variant.chess": "Handikapsjakk",
  "variant.takeme": "Take Me",
  "variant.giveaway": "Giveaway",
  "variant.suicide": "Suicide",
  "variant.codrus": "Kodros",
  "motto.antichess": "Mist alle brikkene og vinn",
  "motto.chess": "Jevnt for ujevne spillere",
  "motto.takeme": "Offeret velger hvem som slår",
  "motto.giveaway": "Antisjakk med rokade",
  "motto.suicide": "Færrest brikker vinner ved patt",
  "motto.codrus": "Mist kongen og vinn",
  "title.chess": "Sjakk",
  "title.antichess-odds": "Antisjakk med handikap: {odds}",
  "title.odds": "Handikap: {odds}",

  "rules.antichess":
    "Mister du alle brikkene, har du vunnet. En bonde kan også bli konge, og rokade finnes ikke.",
  "rules.giveaway":
    "Mister du alle brikkene, har du vunnet. En bonde kan også bli konge, og du kan rokere, også over truede felt.",
  "rules.suicide":
    "Mister du alle brikkene, har du vunnet. Dette er antisjakk slik den spilles på FICS, med en egen regel for patt.",
  "rules.takeme":
    "Mister du alle brikkene, har du vunnet. Du velger hvilken brikke du slår, men kan flere av dine slå den, velger eieren hvilken som gjør det.",
  "rules.codrus":
    "Blir kongen din slått, har du vunnet. Du kan rokere, og en bonde kan ikke bli konge.",
  "rules.captures": "Kan du slå, må du slå. Sjakk finnes ikke: kongen slås som alle andre brikker.",
  "rules.stalemate.win": "Har du ingen trekk, har du vunnet.",
  "rules.stalemate.fewer":
    "Har en spiller ingen trekk, vinner den med færrest brikker. Likt antall gir remis.",
  "rules.stalemate.joint":
    "Har du ingen trekk, vinner du hvis du har færrest brikker. Ellers er det remis.",
  "rules.stalemate.draw": "Har en spiller ingen trekk, er det remis.",
  "rules.chess":
    "Vanlig sjakk: sjakkmatt vinner. Den sterkeste gir handikap ved å starte uten noen brikker, slik at begge kan vinne.",
  "rules.pawn-and-two": "Ved bonde og to trekk får den andre også begynne med to trekk.",
  "rules.head-start": "Handikapet er et forsprang: den som får det, har færre brikker å bli kvitt.",
  "rules.ladder":
    "Oppgi navn, så foreslår bordet handikap for neste parti: ett trinn tyngre for vinneren.",
  "stalemate.win": "Den som er patt, vinner",
  "stalemate.fewer": "Færrest brikker vinner",
  "stalemate.joint": "Vinner med færrest brikker, ellers remis",
  "stalemate.draw": "Remis",

  "settings.title": "Innstillinger",
  "settings.language": "Språk",
  "settings.theme": "Utseende",
  "settings.auto": "Automatisk",
  "settings.light": "Lyst",
  "settings.dark": "Mørkt",
  "settings.sounds": "Lyder",
  "settings.premoves": "La meg gjøre forhåndstrekk",
  "settings.forcedMoves": "Flytt for meg når jeg bare har ett trekk",
  "settings.humanPace": "La datamaskinen tenke seg litt om",
  "credits.pieces": "Brikker av Cburnett og Rfc1394, tilpasset av Stefan Haack",
  "credits.board": "Brett: cm-chessboard",
  "credits.font": "Skrift: Fraunces",
};
