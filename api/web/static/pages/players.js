// Finding a player.

import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { session } from "../core/session.js";
import { playerSearch } from "../ui/lists.js";

/** @param {import("../core/types.js").Page} page */
export async function playersPage(page) {
  const finder = playerSearch((player) => `#/player/${player.id}`, draw);
  const own = session();

  function draw() {
    // The address keeps the search, so that "Back" from a profile shows the results again.
    if (finder.typed() && !page.signal.aborted) {
      history.replaceState(null, "", `#/players?${new URLSearchParams({ search: finder.typed() })}`);
    }
    page.draw(_("Players"), h("div", { class: "panel narrow" },
      h("div", { class: "heading" }, h("h1", {}, _("Players")), own && h("a", { href: `#/player/${own.id}` }, _("Your profile"))),
      finder.draw()));
  }

  const search = page.query.get("search");
  if (search) await finder.search({ search });
  else draw();
}
