// Registers the service worker, and tells the interface where that stands with "offlinechange" events.

export const offline = {
  /** Whether the page now works without its server, and whether that began during this visit. */
  ready: false,
  justReady: false,
  /** Whether a whole new release is waiting. */
  updatable: false,
  /** Goes over to that release. */
  update: () => location.reload(),
  /** The browser's offer to install the page as an app. @type {Event | null} */
  installer: null,
};

/** @param {Partial<typeof offline>} change */
function announce(change) {
  Object.assign(offline, change);
  dispatchEvent(new Event("offlinechange"));
}

addEventListener("beforeinstallprompt", (installer) => announce({ installer }));

export async function keepOffline() {
  const workers = navigator.serviceWorker;
  announce({ ready: Boolean(workers.controller) });
  const registration = await workers.register("sw.js", { updateViaCache: "none" });

  let asked = false;
  workers.addEventListener("controllerchange", () => {
    if (asked) location.reload();
    else announce(offline.ready ? { updatable: true } : { ready: true, justReady: true });
  });
  offline.update = () => {
    asked = true;
    if (registration.waiting) registration.waiting.postMessage("take over");
    else location.reload(); // another tab has done that
  };

  const look = () => registration.waiting && registration.active && announce({ updatable: true });
  const follow = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", follow);
  follow();
  look();
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
