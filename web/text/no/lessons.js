export const lessons = {
  "mark.star": "stjerne",
  "learn.about": "Korte leksjoner og små spill, fra første trekk til sjakk matt.",
  "learn.all-done": "Du har gjort alle leksjonene. På tide med et parti!",
  "learn.begin": "Begynn her",
  "learn.go-on": "Fortsett: {lesson}",
  "learn.progress": "{done} av {count} gjort",
  "learn.pieces": "Brikkene",
  "learn.games": "Små spill",
  "learn.rules": "Sjakk og spesielle trekk",
  "learn.mates": "Sjakk matt",
  "learn.antichess": "Antisjakk",
  "learn.first-game": "Ditt første parti",
  "learn.first-game.about":
    "Datamaskinen spiller på sitt snilleste. I sjakk begynner den også uten dronning.",
  "learn.play": "Spill et ekte parti",
  "learn.play-chess": "Spill sjakk",
  "learn.play-antichess": "Spill antisjakk",
  "lesson.next-lesson": "Neste leksjon",
  "lesson.how": "Trykk på brikken, så dit den skal.",
  "lesson.watch": "Se på svarts trekk",
  "lesson.no-hint": "Angre noen trekk, og spør igjen.",
  "lesson.fewest": "{moves} trekk. Klarer du det på {fewest}?",
  "lesson.fault.no-check": "Det er ikke sjakk",
  "lesson.fault.escapes": "Sjakk, men svart slipper unna",
  "lesson.fault.can-move": "Svart kan fortsatt flytte",
  "lesson.fault.taken": "Nå kan svart slå den",
  "lesson.fault.not-safe-capture": "Du slo ingenting",
  "lesson.fault.not-no-stalemate": "Flytt bonden",
  "lesson.fault.stalemate": "Patt: bare remis",
  "lesson.fault.dead": "For lite igjen til å sette matt",
  "lesson.fault.repetition": "Samme stilling tre ganger: remis",
  "lesson.fault.fifty-moves": "Femti trekk uten matt: remis",
  "lesson.fault.stuck": "Resten kan du ikke nå",
  "lesson.fault.last-rank": "Svart kom først fram",
  "lesson.fault.all-taken": "Svart har slått alt",
  "lesson.fault.blocked": "Ingen kan flytte: remis",

  "lesson.rook": "Tårnet",
  "lesson.rook.1": "Tårnet går rett fram, bakover og til siden, så langt det vil. Samle stjernene!",
  "lesson.rook.2": "Opp, ned, til høyre eller venstre. Stopp på hver stjerne.",
  "lesson.rook.3": "Tårnet kan ikke hoppe over bonden din. Finn en vei til stjernene.",

  "lesson.bishop": "Løperen",
  "lesson.bishop.1": "Løperen går på skrå, så langt den vil. Samle stjernene!",
  "lesson.bishop.2": "En løper holder seg på samme farge hele partiet. Stopp på hver stjerne.",
  "lesson.bishop.3": "Du har én løper for hver farge. Bruk begge.",

  "lesson.queen": "Dronningen",
  "lesson.queen.1": "Dronningen går rett som et tårn, eller på skrå som en løper. Samle stjernene!",
  "lesson.queen.2": "Hun er den sterkeste brikken din. Klarer du en stjerne i hvert trekk?",

  "lesson.king": "Kongen",
  "lesson.king.1": "Kongen går ett skritt, i hvilken som helst retning. Samle stjernene!",
  "lesson.king.2": "Han er treg, men viktigst av alle. Gå med ham til hver stjerne.",

  "lesson.knight": "Springeren",
  "lesson.knight.1": "Springeren hopper i en L: to felt rett fram, så ett til siden.",
  "lesson.knight.2": "Bare springeren kan hoppe over andre brikker. Hopp ut til stjernene!",
  "lesson.knight.3": "Samle alle. Til én av stjernene trengs mer enn ett hopp.",

  "lesson.pawn": "Bonden",
  "lesson.pawn.1": "Bonden går ett felt fram, og aldri tilbake.",
  "lesson.pawn.2": "I sitt aller første trekk kan bonden gå to felt.",
  "lesson.pawn.3": "Bonden slår ett felt fram på skrå. Slå alle de svarte bøndene.",

  "lesson.capture": "Å slå",
  "lesson.capture.1": "Flytt dit en svart brikke står for å slå den. Slå alle: de står stille.",
  "lesson.capture.2": "Slå nå alle med springeren.",
  "lesson.capture.3":
    "Dronningen er verdt 9 bønder, tårnet 5, løper og springer 3. Slå brikken som er mest verdt.",
  "lesson.capture.4": "Svart kan også slå! Slå brikken som ingen passer på.",

  "lesson.race": "Bondeløp",
  "lesson.race.1": "Nå flytter svart også. Første bonde som kommer helt over, vinner!",
  "lesson.race.2": "Få en bonde helt over først. Slå når det åpner veien.",
  "lesson.race.3": "Åtte mot åtte. La bøndene passe på hverandre, og få én helt over.",

  "lesson.hunt": "Bondejakt",
  "lesson.hunt.1": "Slå alle bøndene med tårnet før én kommer helt over. Ikke bli slått selv!",
  "lesson.hunt.2": "Fang begge bøndene med springeren før én kommer helt over.",
  "lesson.hunt.3": "Én dronning mot åtte bønder. Slå alle, og se hvilke som er dekket.",

  "lesson.check": "Sjakk",
  "lesson.check.1": "Å true kongen kalles sjakk. Gi sjakk med tårnet.",
  "lesson.check.2": "Gi sjakk med springeren.",
  "lesson.check.3": "Kongen din står i sjakk, og du må redde ham med en gang. Gå unna.",
  "lesson.check.4": "Denne kongen kan ikke rømme. Sett en brikke imellom.",
  "lesson.check.5": "Den tredje veien ut av sjakk: slå brikken som truer.",

  "lesson.castling": "Rokade",
  "lesson.castling.1": "Flytt kongen to felt mot tårnet, så hopper tårnet over ham. Det er rokade.",
  "lesson.castling.2":
    "Roker til den andre siden. Det er bare lov hvis kongen og tårnet aldri har flyttet.",
  "lesson.castling.3":
    "Kongen kan ikke rokere ut av, gjennom eller inn i sjakk. Roker til den trygge siden.",

  "lesson.promotion": "Forvandling",
  "lesson.promotion.1": "En bonde som kommer helt over, blir til en annen brikke. Lag en dronning!",
  "lesson.promotion.2": "Slå tårnet og lag en dronning, i ett trekk.",
  "lesson.promotion.3":
    "Du kan også velge tårn, løper eller springer. Lag en springer med sjakk, og slå så dronningen.",

  "lesson.en-passant": "En passant",
  "lesson.en-passant.1":
    "Når en bonde går to felt og lander ved siden av din, kan du slå den som om den gikk ett.",
  "lesson.en-passant.2":
    "Det er bare lov i trekket rett etter. Slå bonden som nettopp gikk to felt.",

  "lesson.mate": "Matt i ett",
  "lesson.mate.1":
    "En sjakk uten utvei er sjakk matt, og vinner partiet. Kongen er stengt inne av bøndene sine. Sett ham matt!",
  "lesson.mate.2": "Det ene tårnet holder kongen på kanten. Sett matt med det andre.",
  "lesson.mate.3": "Kongen din passer på feltene rundt seg. Sett matt med dronningen.",
  "lesson.mate.4": "Kongene står rett overfor hverandre. Sett matt med tårnet.",
  "lesson.mate.5": "Svarts egne brikker stenger kongen inne. Sett matt med ett hopp.",
  "lesson.mate.6": "Et ekte parti. Dronningen og løperen sikter på samme bonde. Matt i ett!",

  "lesson.stalemate": "Patt",
  "lesson.stalemate.1":
    "Ikke i sjakk, men ingen trekk å gjøre: det er patt, og ingen vinner. Følg pilen og se.",
  "lesson.stalemate.2": "Pass deg for patt når du leder. Sett matt i ett.",
  "lesson.stalemate.3": "Her ville en ny dronning gitt patt. Velg den nest beste brikken.",

  "lesson.two-rooks": "To tårn",
  "lesson.two-rooks.1": "Sjakk med det ene tårnet, så det andre, som i en trapp, til det er matt.",
  "lesson.two-rooks.2": "Gå trappen opp til matt. Kommer kongen nær et tårn, flytt det langt bort.",

  "lesson.queen-mate": "Konge og dronning",
  "lesson.queen-mate.1":
    "Dronningen holder kongen på kanten. Gå nærmere med din egen konge, og sett matt.",
  "lesson.queen-mate.2":
    "Stå et springerhopp fra kongen og press ham mot kanten. La ham ha et trekk, hent kongen din, og sett matt.",

  "lesson.rook-mate": "Konge og tårn",
  "lesson.rook-mate.1":
    "Gå nærmere med kongen. Når kongene står rett overfor hverandre, sett matt med tårnet.",
  "lesson.rook-mate.2":
    "Den vanskeligste. Gjerd kongen inne med tårnet, dekk det med kongen din, og krymp boksen til det er matt.",

  "lesson.give-away": "Gi bort alt",
  "lesson.give-away.1":
    "Du må slå, men velger selv hva. Velg slaget som tvinger svart til å slå tårnet ditt.",
  "lesson.give-away.2": "Svart må også slå. Mat tårnet med en bonde i hvert trekk.",
  "lesson.give-away.3": "Mat løperen med en bonde i hvert trekk, til du ikke har flere.",

  "lesson.step": "Trinn {number} av {count}",
  "lesson.next": "Neste trinn",
  "lesson.well-done": "Godt gjort!",
  "lesson.other": "Se etter et annet trekk",
  "lesson.rules": "Slik spiller du antisjakk",
  "lesson.rules.about": "Alle reglene på fem trekk.",
  "lesson.rules.1":
    "I antisjakk vinner du ved å miste alle brikkene. Haken er at du må slå hvis du kan. Slå bonden.",
  "lesson.rules.2":
    "Kongen er ikke noe spesielt. Sjakk finnes ikke, og partiet fortsetter uten ham. Slå ham.",
  "lesson.rules.3": "Motstanderen må også slå. Sett din siste brikke der kongen må slå den.",
  "lesson.rules.4": "En bonde kan bli hvilken som helst brikke, til og med konge. Lag en.",
  "lesson.rules.5":
    "Du vinner også hvis det er din tur og du ikke har noe trekk. Få bonden til å stå fast.",
  "lesson.torngren": "Törngrens studie",
  "lesson.torngren.about": "To bønder og en overraskelse, fra 1929.",
  "lesson.torngren.1":
    "P. H. Törngren, 1929. Hvit vinner kappløpet ved å komme sist, og dermed velge brikke etter svart. Ta deg god tid.",
  "lesson.torngren.2":
    "Svart har valgt tårn. Velg brikken som kan gå til a1 når tårnet har flyttet, og gi den bort der.",
  "lesson.torngren.3":
    "Velger svart konge, trengs en annen brikke: en som ikke angriper a1, og som kan jage en konge.",
  "lesson.bronstein": "Bronsteins varianter",
  "lesson.bronstein.about": "Gi bort alle seksten brikkene etter 1.d4, 1.d3 og 1.e4.",
  "lesson.bronstein.1":
    "1.d4 taper tvungent. Følg David Bronsteins variant, og se hvits løper spise seg gjennom hæren din.",
  "lesson.bronstein.2":
    "1.d3 slipper ut den samme løperen. Tilby den en bonde med en gang, så får hvit aldri et fritt trekk.",
  "lesson.bronstein.3":
    "Etter 1.e4 er det den andre løperen. I fjerde trekk har hvit et valg; her slås kongen.",
  "lesson.bronstein.4": "Samme åpning, men hvit slår løperen i fjerde trekk. Det hjelper ikke.",
  "lesson.odds": "Å gi og få handikap",
  "lesson.odds.about": "Hva hver av sidene bør gå for.",
  "lesson.odds.1":
    "Du har fått en springer, så motstanderen vil angripe tidlig. Spør før hvert trekk hva som trues. Stopp matten på f7.",
  "lesson.odds.2":
    "Når du leder, bytt av. Færre brikker gir færre feller, og ekstrabrikken din teller mer. Bytt dronninger.",
  "lesson.odds.3":
    "Nå gir du springeren. Avbytter hjelper motstanderen, så hold partiet fullt av muligheter. Flytt dronningen bort fra den åpne linjen, eller sperr den med en løper.",
  "lesson.odds.4":
    "Med bondehandikap står kongen utsatt uten f-bonden, og det vanlige 1… e5 er en feil. Vis hvorfor, med en sjakk.",
};
