import assert from "node:assert/strict";
import { test } from "node:test";
import { guessLayout, playersIn, readRows, toCsv } from "../../web/club/spreadsheet.js";

function read(text) {
  const rows = readRows(text);
  return playersIn(rows, guessLayout(rows)).map(({ row, name, rating, fault }) =>
    fault ? `${row}: ${fault.kind}` : [name, rating].filter(Boolean).join(" "),
  );
}

test("a class reads the same however it was saved", () => {
  for (const text of [
    "Name,Rating\nÅse Berg,1200\nBo Li,\n",
    "Name,Rating\nÅse Berg,1.2E+03\nBo Li,\n---\nTotal,1200",
    '\ufeff"Name","Rating"\r\n"Åse Berg","1,200"\r\n"Bo Li",""\r\n,\r\n',
    "sep=;\nKlasse 5B\n\nNr;Etternavn;Fornavn;Elo\n1;Berg;A\u030ase;1 200\n2;Li; Bo ;-\n",
    "Cognome\tNome\tClasse\tPunteggio\rBerg\tÅse\t5B\t1.200\rLi\tBo\t5B\t0",
    "First name,Last name,Full name,E-mail,FIDE rating\nÅse,Berg,Åse Berg,a@b.example,1200.0\nBo,Li,Bo Li,,n/a",
    "Åse\tBerg\t2015\t1200\nBo\tLi\t2016\t",
    "1,Åse\u00a0Berg,5B,1200\n2,Bo  Li,5B,",
  ])
    assert.deepEqual(read(text), ["Åse Berg 1200", "Bo Li"], text);
});

test("a plain list needs no headings", () => {
  for (const text of [
    "Ada\nBo\n\nLiv",
    "Ada, Bo, Liv",
    "1. Ada\n2. Bo\n3. Liv",
    "Ada\tRed\nBo\tRed\nLiv\tRed",
  ])
    assert.deepEqual(read(text), ["Ada", "Bo", "Liv"], text);
  assert.deepEqual(read("Berg, Åse;900\nLi, Bo;"), ["Berg, Åse 900", "Li, Bo"]);
  for (const text of ["", "First name,Last name,Rating"]) assert.deepEqual(read(text), []);
});

test("what cannot be read is named by its row", () => {
  assert.deepEqual(read(`Name,Elo\n\ufffdse,\n\n${"a".repeat(41)},\nBo,12\nLiv,900`), [
    "2: letters",
    "4: long",
    "5: rating",
    "Liv 900",
  ]);
});

test("a name stays text in CSV, and reads back", () => {
  const names = ["=1+1", "+Ada", "-Bo", "@Liv", 'Eli "E", Jr; II'];
  const rows = [["Name", "Points"], ...names.map((name) => [name, 2.5])];
  assert.equal(toCsv(rows.slice(0, 2), "no"), "\ufeffName;Points\r\n'=1+1;2,5\r\n");
  for (const language of ["en", "it"]) {
    assert.doesNotMatch(toCsv(rows, language), /^"?[=+\-@]/m);
    assert.deepEqual(read(toCsv(rows, language)), names);
  }
});
