// A page from a cache may name scripts that the site no longer has. A reload fetches the page anew.
addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof Element && target.matches("script, link[rel=stylesheet]"))) return;
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (visit?.type.match(/navigate|back_forward/)) location.reload();
    else
      document.getElementById("loading")?.replaceChildren("The site could not be loaded. Try reloading in a minute.");
  },
  true,
);
