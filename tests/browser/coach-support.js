// Ways about the coach's pages.

export const follow = (page, name) => page.getByRole("link", { name }).first().click();
export const headline = (page) => page.locator(".status strong").textContent();

export async function type(page, move) {
  await page.locator("[role=grid] .movable").first().waitFor();
  await page.locator(".move-box input").fill(move);
  await page.keyboard.press("Enter");
}

/** The moves listed, once there are `least` and the page waits for the player; "Solved!" at the end. */
function settled(least) {
  const words = document.querySelector(".status strong")?.textContent;
  const played = [...document.querySelectorAll(".move")].map((move) => move.textContent);
  if (words === "Solved!") return words;
  return /to play and win|Go on/.test(words) && played.length >= least && played;
}

/** Plays an exercise until it is solved, typing the moves that the server names. */
export async function solve(server, page, start) {
  await page.getByText("to play and win").waitFor();
  await page.locator(".move-box input").focus();
  for (let least = 0; ;) {
    const played = await (await page.waitForFunction(settled, least)).jsonValue();
    if (played === "Solved!") return;
    const { move } = await server.api("verdict", {
      ...start,
      moves: played.join(" "),
      time_ms: 20000,
    });
    await page.keyboard.insertText(move);
    await page.keyboard.press("Enter");
    least = played.length + 2;
  }
}

export const listed = (page) => page.locator(".move").allTextContents();
