// The admin finds a player, bans or unbans them, and issues a recovery link.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { _, filled, pgettext } from "../core/language.js";
import { addressOf, button, copyable, field, input, quiet, tag } from "../ui/controls.js";
import { ask } from "../ui/dialog.js";
import { playerSearch } from "../ui/lists.js";
import { day, isolated, moment } from "../ui/words.js";

/**
 * @param {string} id
 * @param {(...content: unknown[]) => void} show
 */
async function showAccount(id, show) {
  const path = `admin/players/${encodeURIComponent(id)}`;
  let account = await get(path);
  /** @type {{link: string, expiresAt: string} | null} */
  let recovery = null;

  /**
   * @param {"ban" | "unban"} action
   * @param {object} body
   */
  async function change(action, body) {
    await post(`players/${account.id}/${action}`, body);
    account = await get(path);
    draw();
  }

  const ban = () =>
    ask(_("Ban {name}?", { name: isolated(account.name) }),
      field(_("Reason"), input("reason", { required: true }), _("The player sees it. None of their sign-ins works until you lift the ban.")),
      _("Ban"), (/** @type {object} */ typed) => change("ban", typed));

  const issueLink = () =>
    ask(_("Issue a recovery link?"),
      h("p", {}, _("Whoever opens it can take over this account. Be sure that you are talking to its owner.")),
      _("Issue the link"), async () => {
        recovery = await post(`players/${account.id}/recovery-link`);
        draw();
      });

  function draw() {
    const isBanned = account.ban !== null;
    show(
      h("div", { class: "heading" }, h("h2", {}, h("bdi", {}, account.name)), isBanned && tag(_("Banned"), "urgent"), account.closed && tag(pgettext("an account", "Closed"))),
      quiet(account.handle ? isolated(`@${account.handle}`) : _("No handle"), " · ",
        _("Here since {day}", { day: day(account.registeredAt) }), " · ", h("code", {}, account.id)),
      isBanned && h("p", {}, filled(_("The reason for the ban: {reason}"), { reason: h("bdi", {}, account.ban) })),
      !account.closed && h("div", { class: "row" },
        isBanned ? button(_("Unban"), () => change("unban", {})) : button(_("Ban"), ban),
        button(_("Issue a recovery link"), issueLink)),
      recovery && [copyable(_("The recovery link"), addressOf(recovery.link)), quiet(_("It works once, until {time}.", { time: moment(recovery.expiresAt) }))],
      h("div", { class: "row links" },
        h("a", { href: `#/player/${account.id}` }, _("Profile")),
        h("a", { href: `#/admin/feed?stream=player:${account.id}` }, _("Events")),
        h("a", { href: "#/admin" }, _("Find another player"))));
  }
  draw();
}

/** @type {import("../pages/admin.js").Tab} */
export async function playersTab(page, show) {
  const id = page.query.get("player");
  if (id) return showAccount(id, show);
  const draw = () => show(finder.draw());
  const finder = playerSearch((player) => `#/admin?player=${player.id}`, draw);
  draw();
}
