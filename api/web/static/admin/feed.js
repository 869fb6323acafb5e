// The whole log, with filters.

import { h } from "../core/dom.js";
import { _, pgettext } from "../core/language.js";
import { pagedList } from "../core/paged.js";
import { field, form, input, quiet, select, submitButton } from "../ui/controls.js";
import { moreButton } from "../ui/lists.js";
import { moment, words } from "../ui/words.js";

const KINDS = [
  ["", _("Any")],
  ["MATCH", _("Match")],
  ["PLAYER", _("Player")],
  ["TOURNAMENT", _("Tournament")],
  ["LOOKS", _("Referees’ looks")],
  ["WEBHOOKS", _("Webhooks")],
];
const ORDERS = [["true", _("Newest first")], ["false", _("Oldest first")]];
const PAGES = new Map([["match", "#/match/"], ["looks", "#/match/"], ["tournament", "#/tournament/"]]);

/**
 * @typedef {object} FeedEvent
 * @property {string} stream
 * @property {number} version
 * @property {string} type
 * @property {{at: string, text: string} | null} event
 * @property {Record<string, unknown> | null} data
 */

/** @param {FeedEvent} fed */
function entry({ stream, version, type, event, data }) {
  const [kind, id] = stream.split(":");
  const { at = event?.at, ...fields } = data ?? {};
  const details = Object.entries(fields).map(([name, value]) => `${words(name)}: ${value}`);
  return h("li", { "data-key": `${stream} ${version}` },
    h("a", { href: `${PAGES.get(kind) ?? "#/admin?player="}${encodeURIComponent(id)}` },
      h("span", {}, h("b", {}, type), " ",
        h("bdi", {}, event || data ? (event?.text ?? details.join(", ")) : _("This event cannot be read.")),
        h("small", {}, [stream, _("version {version}", { version }), at && moment(String(at))].filter(Boolean).join(" · ")))));
}

/** @type {import("../pages/admin.js").Tab} */
export async function feedTab(page, show) {
  const asked = { kind: "", stream: page.query.get("stream") ?? "", type: "", newestFirst: "true" };
  let events = pagedList("admin/events", asked, { step: 50 });

  /** @param {object} filters */
  async function apply(filters) {
    const filtered = pagedList("admin/events", filters, { step: 50 });
    await filtered.refresh();
    events = filtered;
    draw();
  }

  function draw() {
    const none = events.hasMore ? _("None so far. The log goes on.") : _("No event passes these filters.");
    show(
      form(apply,
        h("div", { class: "filters" },
          field(_("Kind of stream"), select("kind", KINDS, asked.kind), null),
          field(pgettext("of a list", "Order"), select("newestFirst", ORDERS, asked.newestFirst), null),
          field(_("Stream or id"), input("stream", { value: asked.stream }), null),
          field(_("Type of event"), input("type", { placeholder: "PlayerBanned" }), null)),
        submitButton(_("Show the events"))),
      events.items.length ? h("ul", { class: "entries" }, events.items.map(entry)) : quiet(none),
      moreButton(events, draw));
  }

  await events.refresh();
  draw();
}
