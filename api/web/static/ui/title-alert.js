// Puts an alert before the page's title, where it shows in a tab in the background.

let prefix = "";

function apply() {
  if (!document.title.startsWith(prefix)) document.title = prefix + document.title;
}

// Each page sets its own title whenever it draws.
new MutationObserver(apply).observe(/** @type {Element} */ (document.querySelector("title")), { childList: true });

/** @param {string | false} text False takes the alert away. */
export function alertInTitle(text) {
  const next = text ? `● ${text} · ` : "";
  if (next === prefix) return;
  const own = document.title.startsWith(prefix) ? document.title.slice(prefix.length) : document.title;
  prefix = next;
  document.title = prefix + own;
  // A browser logs an error for a page that vibrates before it was touched.
  if (text && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
}
