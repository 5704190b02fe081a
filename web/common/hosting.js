/** Whether this is the static site, where Web Workers answer the routes: see docs/site.md. */
export const onSite = document.documentElement.dataset.host === "browser";
