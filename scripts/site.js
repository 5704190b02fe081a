// Makes the static site from web/ and the WebAssembly build: node scripts/site.js BUILD SITE

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { build } from "esbuild";

const [built, site] = process.argv.slice(2).map((folder) => resolve(folder));

/** Whatever is in this folder has its hash in its name. */
const HASHED = "app";
/** A larger file is left out of the copy for offline use, which every visitor's phone fetches. */
const MOST_KEPT_BYTES = 5e6;
const GREEN = "#23664f";
const PAPER = "#f5efe3";
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'; " +
  "form-action 'none'";

/** @param {Uint8Array} bytes */
const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex").slice(0, 12);

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
function write(name, content) {
  mkdirSync(dirname(join(site, name)), { recursive: true });
  writeFileSync(join(site, name), content);
  return name;
}

/**
 * Many hosts compress only text. The name is not ".gz", which some would have the browser unpack.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
const writePacked = (name, bytes) => write(`${name}.bin`, gzipSync(bytes, { level: 9 }));

/**
 * The pages name a few files by the server's addresses for them. On the site those are relative,
 * and not in node_modules, which some hosts leave out.
 * @type {import("esbuild").Plugin}
 */
const serversFiles = {
  name: "server's files",
  setup({ onLoad, onResolve }) {
    /** @param {string} path */
    function copy(path) {
      const name = path.replace(/^node_modules/, "vendor").replace(/LICENSE$/, "LICENSE.txt");
      return write(name, readFileSync(path.replace(/^styles/, "web/styles")));
    }
    onLoad({ filter: /[/\\]web[/\\].*\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        /"\/((?:node_modules|data|styles)\/[^"]+)"/g,
        (_, file) => JSON.stringify(copy(file)),
      ),
    }));
    onResolve({ filter: /^\/node_modules\// }, ({ path }) => ({ path: resolve(`.${path}`) }));
  },
};

/**
 * Returns the name of the file that the entry became.
 * @param {import("esbuild").BuildOptions} options
 * @param {Record<string, unknown>} [constants]
 */
async function bundle(options, constants = {}) {
  const { metafile } = await build({
    bundle: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    outdir: join(site, HASHED),
    entryNames: "[name]-[hash]",
    loader: { ".woff2": "file" },
    alias: { "largesse-wasm": join(built, "site.js") },
    plugins: [serversFiles],
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    ...options,
  });
  const entry = /** @type {string[]} */ (options.entryPoints)?.[0] ?? "<stdin>";
  const [file] = Object.entries(metafile?.outputs ?? {}).find(
    ([, it]) => it.entryPoint === entry,
  ) ?? [""];
  return `${HASHED}/${basename(file)}`;
}

/** Phones round the corners themselves, so these are square. */
async function writeIcons() {
  await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
  const drawing = readFileSync("web/icon.svg", "utf8");
  write("icon.svg", drawing);
  return [192, 512].flatMap((value) => {
    const picture = new Resvg(drawing, { background: GREEN, fitTo: { mode: "width", value } });
    const src = write(`icon-${value}.png`, picture.render().asPng());
    const sizes = `${value}x${value}`;
    return ["any", "maskable"].map((purpose) => ({ src, sizes, type: "image/png", purpose }));
  });
}

async function writeManifest() {
  const manifest = {
    name: "Largesse",
    short_name: "Largesse",
    description: "Antichess and odds chess",
    start_url: "./",
    display: "standalone",
    background_color: PAPER,
    theme_color: GREEN,
    icons: await writeIcons(),
  };
  return write("manifest.json", JSON.stringify(manifest));
}

/** @param {string[]} onlineFiles */
async function writePage(onlineFiles) {
  const wasm = readFileSync(join(built, "site.wasm"));
  const constants = {
    WASM_FILE: writePacked(`${HASHED}/largesse-${hashOf(wasm)}`, wasm),
    WORKER_FILE: await bundle(
      {
        entryPoints: ["web/host/worker/main.js"],
        entryNames: "worker-[hash]",
      },
      { ONLINE_FILES: onlineFiles },
    ),
  };
  const script = await bundle({ entryPoints: ["web/host/main.js"], splitting: true }, constants);

  const page = readFileSync("web/index.html", "utf8");
  const sheetLink = /\s*<link rel="stylesheet" href="\/?(.*?)" \/>/g;
  const sheets = [...[...page.matchAll(sheetLink)].map(([, name]) => name), "host/notes.css"];
  const contents = sheets.map((name) => `@import "./${name}";`).join("");
  const style = await bundle({
    stdin: { contents, loader: "css", resolveDir: "web" },
    entryNames: "style-[hash]",
  });
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    `<meta name="theme-color" content="${GREEN}" />`,
    `<link rel="manifest" href="${await writeManifest()}" />`,
    `<link rel="apple-touch-icon" href="icon-192.png" />`,
    `<link rel="stylesheet" href="${style}" />`,
    `<script type="module" src="${script}"></script>`,
  ];
  write(
    "index.html",
    page
      .replace("<html", '<html data-host="browser"')
      .replace(sheetLink, "")
      .replace(/<script.*<\/script>/, head.join("\n    ")),
  );
}

/** @param {string[]} onlineFiles */
function writeServiceWorker(onlineFiles) {
  const files = /** @type {string[]} */ (readdirSync(site, { recursive: true }))
    .filter((url) => statSync(join(site, url)).isFile() && !onlineFiles.includes(url))
    .sort()
    // The game in hand needs this next.
    .sort((a, b) => Number(b.includes("/people-")) - Number(a.includes("/people-")))
    .map((url) => ({
      url,
      revision: url.startsWith(`${HASHED}/`) ? null : hashOf(readFileSync(join(site, url))),
    }));
  return bundle(
    {
      entryPoints: ["web/host/service-worker.js"],
      format: "iife",
      outdir: site,
      entryNames: "[name]",
    },
    { SITE_FILES: files },
  );
}

function writeLicences() {
  const packages = ["idb", "fflate", "workbox-core", "cm-chessboard", "d3-dsv"];
  const notices = [
    ["Largesse", "LICENSE"],
    ...packages.map((name) => [name, `node_modules/${name}/LICENSE`]),
    ...readdirSync(join(built, "licenses")).map((file) => [
      basename(file, ".txt"),
      join(built, "licenses", file),
    ]),
  ];
  const texts = notices.map(([name, file]) => `== ${name} ==\n\n${readFileSync(file, "utf8")}`);
  write("LICENSES.txt", texts.join("\n"));
}

rmSync(site, { recursive: true, force: true });
const onlineFiles = readdirSync(join(built, "data"))
  .map((name) => writePacked(`data/${name}`, readFileSync(join(built, "data", name))))
  .filter((url) => statSync(join(site, url)).size > MOST_KEPT_BYTES);
await writePage(onlineFiles);
await writeServiceWorker(onlineFiles);
writeLicences();
