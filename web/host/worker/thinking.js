// The workers that think: the computer's engine and the coach.

import { keptFiles } from "../database.js";
import { TablebaseFolder } from "./tablebases.js";

const PROOF = "/proof";

/**
 * @param {import("./core.js").Core} core
 * @returns {Promise<Handlers>}
 */
export async function think(core) {
  const kept = await keptFiles().catch(() => []);
  const folder = new TablebaseFolder(
    core.runtime.FS,
    kept.filter(({ path }) => path !== PROOF),
  );
  /** A server keeps an opened proof through a reload, so an earlier worker's is opened again. */
  let earlierProof = kept.find(({ path }) => path === PROOF)?.blob;
  /** The page stores them, since this worker may be ended before it is ever idle. */
  function handOver() {
    const files = folder.takeNew();
    if (files.length > 0) postMessage({ type: "keep", files });
  }
  core.services.progress = ({ done, total }) => {
    postMessage({ type: "progress", done, total });
    handOver();
  };
  if (!core.run(self.name === "coach" ? "open_coach" : "open_engine", folder.path).result)
    throw new RangeError("out of memory");

  return {
    search({ bytes, isFirstVisit }) {
      const { output } = core.run(isFirstVisit ? "first_search" : "search", bytes);
      postMessage({ type: "searched", bytes: output });
      handOver();
    },
    ask({ asked }) {
      if (asked.path === "proof/position" && earlierProof) {
        core.answer({ method: "POST", path: "proof", body: earlierProof });
        earlierProof = undefined;
      }
      const reply = core.answer(asked);
      if (asked.path === "proof" && reply.status === 200) {
        earlierProof = undefined;
        postMessage({ type: "keep", files: [{ path: PROOF, blob: new Blob([asked.body]) }] });
      }
      handOver();
      postMessage({ type: "progress", done: 0, total: 0 });
      postMessage({ type: "answer", reply });
    },
  };
}
