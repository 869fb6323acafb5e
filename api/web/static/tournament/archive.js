// The download of a tournament that is over.

import { kifu } from "../core/api.js";
import { h } from "../core/dom.js";
import { _ } from "../core/language.js";
import { save } from "../core/save.js";
import { Kifu } from "../kifu/index.js";
import { button } from "../ui/controls.js";
import { notify } from "../ui/notice.js";

const LABEL = _("Download the archive");

/**
 * A private archive needs the token, which a link would not carry.
 * @param {string} id
 */
async function savePrivately(id) {
  // The page's own client gives a reply 20 seconds, and a large archive takes minutes.
  const patient = new Kifu(".", { token: kifu.token, retrySeconds: 0, timeoutSeconds: 3600 });
  notify(_("Fetching the archive. A large tournament takes a while."));
  save(`kifu-tournament-${id}.zip`, await patient.download("/v1/tournaments/{id}/archive", { id }));
  notify("");
}

/** @param {{id: string, private: boolean}} tournament */
export function archiveDownload({ id, private: isPrivate }) {
  if (isPrivate) return button(LABEL, () => savePrivately(id));
  return h("a", { class: "button", href: `v1/tournaments/${id}/archive`, download: true }, LABEL);
}
