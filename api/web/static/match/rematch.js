// The offer of a rematch, at the end of a match.

import { get, post, randomText } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { poll } from "../core/poll.js";
import { button, PRIMARY } from "../ui/controls.js";
import { namesOf } from "../ui/words.js";

/**
 * Returns a function that draws the rematch panel. Its first call starts looking for an offer.
 * @param {{table: any, signal: AbortSignal, redraw: () => void}} context
 * @returns {() => unknown}
 */
export function rematchPanel({ table, signal, redraw }) {
  const path = `matches/${table.match.id}/rematch`;
  /** @type {{match: any, canAsk: boolean}} */
  let offer = { match: null, canAsk: false };
  let isPolling = false;

  async function refresh() {
    // Once the rematch has begun, there is nothing more to learn.
    if (offer.match?.view) return;
    offer = await get(path).catch(() => offer);
    redraw();
  }

  async function ask() {
    const match = await post(path, { entropy: randomText() }, { fairDeal: table.match.fairDeal });
    location.hash = `#/match/${match.id}`;
  }

  async function decline() {
    await post(`matches/${offer.match.id}/decline`).finally(refresh);
  }

  function content() {
    const { match, canAsk } = offer;
    if (match?.you && match.status !== "ABORTED") {
      return h("a", { class: "button primary", href: `#/match/${match.id}` }, _("Go to the rematch"));
    }
    if (match?.status === "OPEN") {
      /** @type {{player: any, bot: string | null}[]} */
      const seats = match.seats;
      const askers = seats.filter((seat) => seat.player && !seat.bot).map((seat) => seat.player);
      return [
        h("span", {}, ngettext("{names} wants a rematch.", "{names} want a rematch.", askers.length, { names: namesOf(askers) })),
        button(_("Accept the rematch"), ask, PRIMARY),
        button(_("Decline"), decline),
      ];
    }
    const declined = match?.declined.length > 0 &&
      h("span", {}, ngettext("{names} has declined the rematch.", "{names} have declined the rematch.", match.declined.length, { names: namesOf(match.declined) }));
    return (declined || canAsk) && [declined, canAsk && button(table.match.seats.length > 1 ? _("Rematch") : _("Play again"), ask, PRIMARY)];
  }

  return () => {
    if (!isPolling) poll(refresh, signal);
    isPolling = true;
    const parts = content();
    return parts && h("section", { class: "row rematch", "aria-label": _("Rematch"), "aria-live": "polite" }, parts);
  };
}
