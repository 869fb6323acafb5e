// Being built.

/** @param {import("../core/types.js").Page} page */
export function adminPage(page) {
  page.fail(new Error("There is no page at this address."));
}
