// Everyone who has entered, by name, with check-in.

import { h } from "../../core/dom.js";
import { _, locale, pgettext } from "../../core/language.js";
import { button, input, quiet, tag } from "../../ui/controls.js";
import { nameFilter, nobodyFound, onePage } from "../browsing.js";
import { showInviteLinks } from "../invite-links.js";
import { statusTag } from "../labels.js";
import { addBots, addPlayers, admitAccounts } from "./entries.js";
import { labelOf, may } from "./parts.js";
import { openPlayer } from "./player-dialog.js";

/** @import {LiveEvent} from "../event.js" */
/** @import {Standing, Tournament} from "../types.js" */

const PAGE = 64;
const ALPHABET = new Intl.Collator(locale, { numeric: true });

/** @type {WeakMap<Tournament, Standing[]>} */
const sorted = new WeakMap();

/**
 * A row keeps its place whatever happens to its player, so that none moves under a finger.
 * @param {Tournament} tournament
 */
function byName(tournament) {
  const standings =
    sorted.get(tournament) ??
    tournament.standings.toSorted(
      (one, other) => ALPHABET.compare(one.player.name, other.player.name) || one.seed - other.seed,
    );
  sorted.set(tournament, standings);
  return standings;
}

/** @param {LiveEvent} event */
function waysIn(event) {
  const { tournament } = event;
  // Anywhere else, a player with an account needs nobody's leave.
  const isClosed = tournament.inviteOnly || (tournament.status === "ACTIVE" && !tournament.lateJoins);
  const isRunning = tournament.status === "OPEN" || tournament.status === "ACTIVE";
  return h(
    "div",
    { class: "row" },
    may(event, "INVITE") && button(_("Add from a list"), () => addPlayers(event)),
    event.role.organises && isRunning && button(_("Invite links"), () => showInviteLinks(tournament)),
    may(event, "ADMIT") && isClosed && button(_("Admit an account"), () => admitAccounts(event)),
    may(event, "ADD_BOTS") && button(_("Add bots"), () => addBots(event)),
  );
}

/**
 * @param {LiveEvent} event
 * @returns {() => unknown}
 */
export function openPlayers(event) {
  const looking = { search: "", page: 0 };

  /** @param {Partial<typeof looking>} change */
  function look(change) {
    Object.assign(looking, change);
    event.redraw();
  }

  /** @type {(standing: Standing, present: boolean) => unknown} */
  function checkInButton({ player }, present) {
    const toggle = () => event.command("check-in", { playerId: player.id, present: !present });
    const name = labelOf(event.tournament, player.id);
    const label = present ? _("Here: {name}", { name }) : _("Check in {name}", { name });
    const attributes = {
      class: "check-in",
      "data-key": "check-in",
      "aria-pressed": String(present),
      "aria-label": label,
    };
    return button(
      present ? ["✓ ", pgettext("checked in", "Here")] : pgettext("a narrow button", "Check in"),
      toggle,
      attributes,
    );
  }

  /** @type {(standing: Standing, present: Set<string>) => unknown} */
  function row(standing, present) {
    const { tournament } = event;
    const { player, status, bot } = standing;
    const checksIn = tournament.checkIn && tournament.status === "OPEN" && status === "ENTERED" && !bot;
    const here = present.has(player.id);
    const name = [h("bdi", {}, labelOf(tournament, player.id)), " ", statusTag(standing, tournament)];
    return h(
      "li",
      { "data-key": player.id },
      button(name, () => openPlayer(event, player.id), { class: "desk-player" }),
      checksIn &&
        (may(event, "MANAGE_PLAYERS") ? checkInButton(standing, here) : here && tag(pgettext("checked in", "Here"))),
    );
  }

  /** @param {{target: HTMLInputElement}} typing */
  const oninput = ({ target }) => look({ search: target.value, page: 0 });

  return () => {
    const everyone = byName(event.tournament);
    if (!everyone.length) return [waysIn(event), quiet(_("Nobody has entered yet."))];
    const fits = nameFilter(looking.search);
    const found = looking.search ? everyone.filter(({ player }) => fits(player.name)) : everyone;
    const { shown, buttons } = onePage(found, { size: PAGE, page: looking.page, turnTo: (page) => look({ page }) });
    /** @type {Set<string>} */
    const present = new Set(event.tournament.checkedIn);
    const label = _("Search the entrants");
    return [
      waysIn(event),
      input("entrant", { type: "search", value: looking.search, placeholder: label, "aria-label": label, oninput }),
      h(
        "ul",
        { class: "desk-players", "aria-label": _("Entrants") },
        shown.map((standing) => row(standing, present)),
      ),
      !found.length && nobodyFound(),
      buttons,
    ];
  };
}
