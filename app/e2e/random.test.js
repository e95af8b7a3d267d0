// Does a few hundred random things, and checks that all that was typed is still there.
// RAPID_SEED chooses them, as it does for the property tests in Go.

import { button, tab } from "./drawing.js";
import { assert, eventually, finished, test } from "./harness.js";
import { example } from "./scenarios.js";
import { nameField, savedNames } from "./storage.js";
import { answer, degrees, goTo, holds, ranking, shownView, showsView } from "./views.js";

const SEED = Number(BigInt(process.env.RAPID_SEED ?? 1) % 2147483646n) + 1;
const ACTIONS = 250;
const VIEWS = ["Workbench", "Compare", "Placement", "Experiments", "Learn"];

/** Park and Miller's generator; each call gives a whole number below a limit. */
function generator(state) {
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}

async function openTab(page, view, name) {
  await goTo(page, view);
  await tab(page, name).click();
}

async function openLesson(page) {
  await goTo(page, "Learn");
  const link = page.getByRole("link", { name: "Racks and replicas" });
  await link.or(answer(page)).waitFor();
  if (await link.isVisible()) await link.click();
}

/** The places to type in. `undone` ones are steps of their document's Undo. */
const FIELDS = {
  name: { open: (page) => goTo(page, "Workbench"), field: nameField, text: (n) => `Scenario ${n}`, undone: true },
  json: {
    open: (page) => openTab(page, "Workbench", "Text"),
    field: (page) => page.getByLabel("Scenario as JSON"),
    text: (n) => `{"version": 1 "draft": ${n}`,
  },
  degrees: { open: (page) => goTo(page, "Placement"), field: degrees, text: (n) => (n % 2 ? `${n}, 5, 3` : `${n}, 5, x`) },
  problem: { open: (page) => goTo(page, "Placement"), field: nameField, text: (n) => `Problem ${n}`, undone: true },
  study: {
    open: (page) => goTo(page, "Experiments"),
    field: (page) => page.getByLabel("Study name"),
    text: (n) => `Study ${n}`,
    undone: true,
  },
  answer: { open: openLesson, field: answer, text: String, undone: true },
};

test(`nothing typed is lost in ${ACTIONS} random actions (seed ${SEED})`, { timeout: 600_000 }, async ({ page, context, visit, t }) => {
  const below = generator(SEED);
  const pick = (list) => list[below(list.length)];
  const press = (locator) => (below(2) ? locator.dblclick() : locator.click());
  const typed = {};
  const elsewhere = [];
  let serial = 0;

  const check = async (key) => {
    await FIELDS[key].open(page);
    await holds(FIELDS[key].field(page), typed[key]);
  };
  const type = async (key = pick(Object.keys(FIELDS))) => {
    await (typed[key] === undefined ? FIELDS[key].open(page) : check(key));
    typed[key] = FIELDS[key].text(++serial);
    await FIELDS[key].field(page).fill(typed[key]);
  };
  const reload = async () => {
    const view = await shownView(page);
    await page.reload();
    await showsView(page, view);
  };
  const travel = async (way) => {
    if (!(await page.evaluate((way) => window.navigation[`canGo${way}`], way))) return;
    await page[`go${way}`]();
    if (page.url().includes("manual=")) await page.goBack(); // Forward has opened Help again
    const view = new URLSearchParams(page.url().split("#")[1]).get("view") ?? "workbench";
    await showsView(page, view[0].toUpperCase() + view.slice(1));
  };
  const look = async (opener) => {
    await press(opener);
    await page.getByText("This is a copy of").waitFor();
    await finished(page);
  };

  // Each action with its weight. Loading the page is slow, so what does that is rare.
  const actions = {
    type: [30, type],
    check: [14, () => check(pick(Object.keys(typed)))],
    view: [8, () => press(button(page.getByRole("navigation"), pick(VIEWS)))],
    back: [8, () => travel("Back")],
    forward: [3, () => travel("Forward")],
    reload: [2, reload],
    "type and reload": [3, async () => (await type(), reload())],
    "undo and redo": [8, async () => {
      const key = pick(Object.keys(FIELDS).filter((key) => FIELDS[key].undone));
      await type(key);
      await button(page.getByRole("banner"), "Undo").click();
      await eventually(async () => assert.notEqual(await FIELDS[key].field(page).inputValue(), typed[key]));
      await press(button(page.getByRole("banner"), "Redo"));
      await holds(FIELDS[key].field(page), typed[key]);
    }],
    draw: [3, async () => {
      await openTab(page, "Workbench", "Topology");
      await press(button(page, "Add host"));
    }],
    step: [4, async () => {
      await goTo(page, "Workbench");
      await press(button(page, "Next decision"));
    }],
    "look from Compare": [4, async () => {
      await goTo(page, "Compare");
      await page.getByLabel("First run").waitFor();
      await look(button(ranking(page), "delay"));
    }],
    "look from Placement": [3, async () => {
      await openTab(page, "Placement", "On the engine");
      await look(button(page, "best from NVM"));
    }],
    "look from a lesson": [3, async () => {
      await openLesson(page);
      await look(button(page, "Open in the workbench").first());
    }],
    dialog: [4, async () => {
      await press(button(page.getByRole("banner"), pick(["Library", "Share", "Help"])));
      await page.getByRole("dialog").waitFor();
      await page.keyboard.press("Escape");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }],
    "second tab": [1, async () => {
      await type("name");
      await eventually(async () => assert.ok((await savedNames(page)).includes(typed.name)));
      const other = await context.newPage();
      await visit({}, other);
      await type("name");
      await eventually(async () => assert.ok((await savedNames(page)).includes(typed.name)));
      if (!elsewhere.includes(await nameField(other).inputValue())) {
        elsewhere.push(`Elsewhere ${++serial}`);
        await nameField(other).fill(elsewhere.at(-1));
        await other.getByText("Another tab changed this scenario").waitFor();
      }
      await other.close();
    }],
  };
  const weighted = Object.entries(actions).flatMap(([name, [weight]]) => Array(weight).fill(name));

  await visit({ scenario: example("by-hand") });
  await type("name");
  const done = [];
  try {
    while (done.length < ACTIONS) {
      done.push(pick(weighted));
      await actions[done.at(-1)][1]();
    }
  } catch (error) {
    t.diagnostic(`after ${done.length} actions, the last of them: ${done.slice(-8).join(", ")}`);
    throw error;
  }
  await reload();
  for (const key of Object.keys(typed)) await check(key);
  const names = await savedNames(page);
  for (const name of [typed.name, typed.problem, ...elsewhere]) assert.ok(names.includes(name), `${name} is not among ${names}`);
});
