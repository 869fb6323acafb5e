// The admin finds a player, bans or unbans them, and issues a recovery link.

import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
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
    ask(`Ban ${isolated(account.name)}?`,
      field("Reason", input("reason", { required: true }), "The player sees it. None of their sign-ins works until you lift the ban."),
      "Ban", (/** @type {object} */ typed) => change("ban", typed));

  const issueLink = () =>
    ask("Issue a recovery link?",
      h("p", {}, "Whoever opens it can take over this account. Be sure that you are talking to its owner."),
      "Issue the link", async () => {
        recovery = await post(`players/${account.id}/recovery-link`);
        draw();
      });

  function draw() {
    const isBanned = account.ban !== null;
    show(
      h("div", { class: "heading" }, h("h2", {}, h("bdi", {}, account.name)), isBanned && tag("Banned", "urgent"), account.closed && tag("Closed")),
      quiet(account.handle ? isolated(`@${account.handle}`) : "No handle", ` · Here since ${day(account.registeredAt)} · `, h("code", {}, account.id)),
      isBanned && h("p", {}, "The reason for the ban: ", h("bdi", {}, account.ban)),
      !account.closed && h("div", { class: "row" },
        isBanned ? button("Unban", () => change("unban", {})) : button("Ban", ban),
        button("Issue a recovery link", issueLink)),
      recovery && [copyable("The recovery link", addressOf(recovery.link)), quiet(`It works once, until ${moment(recovery.expiresAt)}.`)],
      h("div", { class: "row links" },
        h("a", { href: `#/player/${account.id}` }, "Profile"),
        h("a", { href: `#/admin/feed?stream=player:${account.id}` }, "Events"),
        h("a", { href: "#/admin" }, "Find another player")));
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
