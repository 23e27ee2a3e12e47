// The site's copy of the page has a manifest, and `web/site/worker.js` beside it. The lone file has neither.

/** Has the browser keep the site for when there is no network, and says so once it has. */
async function keepSite() {
  if (location.protocol === "file:" || !document.querySelector("link[rel=manifest]")) return;
  shellPart("about-file").hidden = true;
  try {
    await navigator.serviceWorker.register("worker.js");
    const registration = await navigator.serviceWorker.ready;
    shellPart("about-site").hidden = false;
    // A browser looks for a new release by itself only once the page has been idle for a while.
    await registration.update();
  } catch {
    // A private window may refuse, and a host without HTTPS has no workers. The page then needs the network to open.
    // With no network there is no update.
  }
}
