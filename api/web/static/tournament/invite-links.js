// How an organiser hands out the links of players from a sign-up list.

import { download, get, list, post } from "../core/api.js";
import { h, patch } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { button, copyable, input, quiet, tag } from "../ui/controls.js";
import { ask, dialog } from "../ui/dialog.js";
import { isolated } from "../ui/words.js";
import { nameFilter, nobodyFound } from "./browsing.js";
import { reachWarning, slipOf } from "./slips.js";

/** @typedef {{id: string, name: string}} Named */
/** @typedef {{player: Named, code: string | null}} Invite */

const MOST_ROWS = 100;

/**
 * One player's slip, for them to scan from the organiser's screen.
 * @param {Named} tournament
 * @param {import("./slips.js").Slip} slip
 */
const showSlip = (tournament, slip) =>
  dialog(_("Invite link"), (/** @type {() => void} */ close) => [
    slipOf(tournament.name, slip),
    reachWarning(slip.qrCode.url),
    copyable(_("Link for {name}", { name: slip.player.name }), slip.qrCode.url),
    button(_("Done"), close),
  ]);

/**
 * Asks first. It resolves true if the link was replaced.
 * @param {Named} tournament
 * @param {Named} player
 */
export async function replaceInviteLink(tournament, player) {
  const effect = h(
    "p",
    {},
    _("The old link of {name} stops working. Once the new one is used, they are signed out everywhere else.", {
      name: isolated(player.name),
    }),
  );
  const replaced = await ask(_("Make a new link?"), effect, _("Make a new link"), () =>
    post(`tournaments/${tournament.id}/invites/reissue`, { playerId: player.id }),
  );
  if (replaced) await showSlip(tournament, replaced);
  return Boolean(replaced);
}

/** @param {Named} tournament */
export async function showInviteLinks(tournament) {
  const path = `tournaments/${tournament.id}/invites`;
  /** @type {Invite[]} */
  const invites = (await get(path)).invites;
  const unused = invites.filter((invite) => invite.code).length;

  /** @param {Named} player */
  async function show(player) {
    const [slip] = await list(`${path}/slips`, { playerId: player.id });
    if (!slip) throw new Error(_("{name} has no unused link.", { name: isolated(player.name) }));
    await showSlip(tournament, slip);
  }

  /** @param {Invite} invite */
  const inviteRow = ({ player, code }) =>
    h(
      "li",
      { "data-key": player.id },
      h("bdi", {}, player.name),
      code
        ? button(pgettext("a link", "Show"), () => show(player), {
            "aria-label": _("Show the link for {name}", { name: player.name }),
          })
        : tag(pgettext("a link", "Used")),
    );

  /** @param {string} search */
  function rows(search) {
    const matches = nameFilter(search);
    const found = invites.filter(({ player }) => matches(player.name));
    if (!found.length) return h("li", {}, nobodyFound());
    return [
      found.slice(0, MOST_ROWS).map(inviteRow),
      found.length > MOST_ROWS &&
        h("li", { class: "quiet" }, _("Search to find the other {count}.", { count: found.length - MOST_ROWS })),
    ];
  }

  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => patch(/** @type {Element} */ (target.nextElementSibling), rows(target.value));

  await dialog(_("Invite links"), (/** @type {() => void} */ close) => [
    invites.length === 0
      ? quiet(_("Nobody is invited yet. Each player whom you add from a list gets a link."))
      : [
          h(
            "p",
            {},
            _("Each player needs their own link to play. Not yet used: {unused} of {count}.", {
              unused,
              count: invites.length,
            }),
          ),
          h(
            "div",
            { class: "row" },
            h("a", { class: "button primary", href: `#/slips/${tournament.id}` }, _("Slips to print")),
            button(_("Download as CSV"), () => download("invites.csv", `${path}.csv`)),
          ),
          input("search", {
            type: "search",
            placeholder: _("Find a player"),
            "aria-label": _("Find an invited player"),
            oninput,
          }),
          h("ul", { class: "invite-list" }, rows("")),
        ],
    button(_("Close"), close),
  ]);
}
