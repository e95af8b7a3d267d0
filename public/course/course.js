import { compare } from "../locality.js";

const frame = document.querySelector("iframe");
const uplink = document.querySelector("select");
const status = document.querySelector("[role=status]");

// The embed says how tall it is, and answers each run that it is sent.
addEventListener("message", ({ source, data }) => {
  if (source !== frame.contentWindow) return;
  if (data.type === "height") frame.height = data.height;
  if (data.type === "result") status.textContent = `The embed now shows ${data.result.scheduler}.`;
  if (data.type === "error") status.textContent = data.message;
});

function show(scenario, scheduler) {
  frame.contentWindow.postMessage({ type: "run", scenario, scheduler }, "*");
  frame.scrollIntoView();
}

// The module runs the same core with no interface.
async function rank() {
  const scenario = await (await fetch("../public/examples/three-racks.json")).json();
  for (const node of scenario.nodes) if (node.kind === "rack") node.bandwidth = uplink.value;
  const runs = await compare(scenario, { schedulers: ["workqueue", "hadoop", "delay"] });

  const rows = document.querySelector("tbody");
  rows.replaceChildren();
  for (const { scheduler, makespan, locality } of runs) {
    const button = Object.assign(document.createElement("button"), { textContent: `Show ${scheduler}` });
    button.addEventListener("click", () => show(scenario, scheduler));
    const row = rows.insertRow();
    for (const cell of [scheduler, `${makespan.toFixed(1)} s`, locality.node, button]) row.insertCell().append(cell);
  }
}

uplink.addEventListener("change", rank);
await rank();
