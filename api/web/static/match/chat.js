// Chat at a table.

import { post } from "../core/api.js";
import { classes, h } from "../core/dom.js";
import { _, ngettext } from "../core/language.js";
import { problemText } from "../core/problems.js";
import { session } from "../core/session.js";
import { subscribe } from "../core/socket.js";
import { button, form, input, quiet, submitButton, tag } from "../ui/controls.js";
import { cancelButton, dialog } from "../ui/dialog.js";
import { explained } from "../ui/explain.js";
import { notify } from "../ui/notice.js";
import { isolated, moment } from "../ui/words.js";

/** @typedef {import("../core/types.js").Player} Player */
/** @typedef {{id: string, room: string, player: Player, text: string, at: string, deleted: boolean, cursor: string}} Message */

const CHAT = `subscription ($matchId: ID!, $after: String, $inviteCode: String) {
  chat(matchId: $matchId, after: $after, inviteCode: $inviteCode) { id room player { id name } text at deleted cursor }
}`;
const SHOWN_AT_FIRST = 100;

const isAdmin = () => session()?.id === "admin";

/** @param {any} match */
const isOver = (match) => match.status === "FINISHED" || match.status === "ABORTED";

/**
 * @param {any} match
 * @param {Player | null} player
 */
const isReferee = (match, player) => player?.id === "admin" || match.referees.some((/** @type {Player} */ { id }) => id === player?.id);

const conversation = () => document.querySelector(".chat .said");

/** @param {any} match */
function hintFor(match) {
  if (isOver(match)) return null;
  if (match.you) return _("Spectators can read this. You see their messages when the match ends.");
  const isInvited = match.seats.some((/** @type {any} */ { keptFor }) => keptFor && keptFor.id === session()?.id);
  return isInvited || isReferee(match, session()) ? _("The players see what you write.") : _("The players see your messages only when the match ends.");
}

/**
 * Returns a function that gives the chat's drawer for the match as it is now.
 * @param {{table: any, signal: AbortSignal, redraw: () => void, isInSight: () => boolean}} context
 */
export function openChat({ table, signal, redraw, isInSight }) {
  const { inviteCode } = table;
  const path = `matches/${table.match.id}/chat`;
  /**
   * Deletions stay here, so that a late reply cannot bring their message back.
   * @type {Map<string, Message>}
   */
  const messages = new Map();
  /** The server leaves out their later messages. */
  const justBlocked = new Set();
  /** @type {string | null} */
  let after = null;
  let problem = "";
  let most = SHOWN_AT_FIRST;
  /** The ids of new messages that came while the chat was out of sight. */
  const unread = new Set();
  const openedAt = Date.now() + table.clockSkew;

  /** @param {Message} message */
  function keep(message) {
    if (!messages.get(message.id)?.deleted) messages.set(message.id, message);
    redraw();
  }

  subscribe({
    query: CHAT,
    variables: () => ({ matchId: table.match.id, after, inviteCode }),
    next(/** @type {{chat: Message}} */ { chat }) {
      after = chat.cursor;
      const isNews = !chat.deleted && chat.player.id !== session()?.id && Date.parse(chat.at) > openedAt;
      if (isNews && !isInSight()) unread.add(chat.id);
      keep(chat);
    },
    refused(/** @type {Error} */ error) {
      problem = problemText(error);
      redraw();
    },
    signal,
  });

  /** @param {{text: string}} values */
  async function send({ text }) {
    if (!text.trim()) return;
    keep(await post(path, { text, inviteCode }));
    const box = document.querySelector(".chat input");
    // The next message may have been started meanwhile.
    if (box instanceof HTMLInputElement && box.value.startsWith(text)) box.value = box.value.slice(text.length);
    conversation()?.scrollTo(0, 0);
  }

  /** @param {Player} player */
  async function block(player) {
    await post(`players/${player.id}/block`);
    justBlocked.add(player.id);
    notify(_("{name} is blocked.", { name: isolated(player.name) }));
    redraw();
  }

  /** @param {Message} message */
  async function offerChoices({ id, player, text }) {
    const choice = await dialog(_("Message from {name}", { name: isolated(player.name) }), (/** @type {(answer?: string) => void} */ close) => [
      h("blockquote", { class: "chat-quote", dir: "auto" }, text),
      !isAdmin() && quiet(_("A block hides their messages from you, and stops invitations and quick matches between you. They are not told.")),
      h(
        "div",
        { class: "row" },
        isAdmin() ? button(_("Delete"), () => close("delete"), { class: "primary" }) : button(_("Block"), () => close("block"), { class: "primary" }),
        h("a", { class: "button", href: `#/player/${encodeURIComponent(player.id)}` }, _("See profile")),
        cancelButton(close),
      ),
    ]);
    if (choice === "block") await block(player);
    if (choice === "delete") keep(await post(`${path}/${id}/delete`));
  }

  /** @param {Message} message */
  function line(message) {
    const { id, player, room, text, at } = message;
    // Names need not be unique, so the page says who holds a seat.
    const seat = table.match.seats.find((/** @type {any} */ each) => each.player?.id === player.id);
    const office = player.id === "admin" ? _("Admin") : isReferee(table.match, player) && _("Referee");
    const role = room === "SPECTATORS" ? _("Spectator") : office;
    const hasChoices = isAdmin() || (session() && player.id !== session().id && player.id !== "admin");
    return h(
      "li",
      { "data-key": id, class: classes(seat && !role && `seat-${seat.index}`) },
      h("p", explained(moment(at)), h("bdi", { class: "speaker" }, player.name), role && [" ", tag(role)], " ", h("bdi", {}, text)),
      hasChoices && button("⋯", () => offerChoices(message), { "aria-label": _("Options for the message from {name}", { name: player.name }) }),
    );
  }

  function composer() {
    const { match } = table;
    // An outsider to a shared deal gets no view while others still play it.
    if (match.status !== "OPEN" && !match.view && !match.you && !isReferee(match, session()) && !match.seed) {
      return quiet(_("This chat opens when nobody is still playing the deal."));
    }
    if (!session()) return quiet(h("a", { href: "#/account" }, _("Sign in to chat.")));
    const box = input("text", { "aria-label": _("Message"), placeholder: _("Write a message"), maxlength: 500, enterkeyhint: "send", dir: "auto" });
    const hint = hintFor(match);
    return [form(send, box, submitButton(_("Send"))), hint && h("small", {}, hint)];
  }

  return () => {
    // Someone who watched and then took a seat, or whose match was reopened, is a player like the others.
    const playing = table.match.you && !isOver(table.match);
    const shown = [...messages.values()]
      .filter((each) => !each.deleted && !justBlocked.has(each.player.id) && !(playing && each.room === "SPECTATORS"))
      .sort((one, other) => Date.parse(one.at) - Date.parse(other.at));
    if (isInSight()) unread.clear();
    const missed = shown.filter((each) => unread.has(each.id)).length;
    const showAll = () => {
      most = Number.POSITIVE_INFINITY;
      redraw();
    };
    const content = h(
      "div",
      { class: "chat" },
      h(
        "div",
        { class: "said", role: "log", "aria-label": _("Conversation"), tabindex: shown.length > 0 && 0 },
        h("ul", {}, shown.slice(-most).map(line)),
        shown.length > most && button(_("Show earlier messages"), showAll),
      ),
      problem ? quiet(problem) : composer(),
    );
    return { content, count: missed, news: missed > 0 && ngettext("{count} new message", "{count} new messages", missed) };
  };
}
