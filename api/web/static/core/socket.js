// The page's one socket, and the banner that says when it is lost.

import { kifu } from "./api.js";
import { problemText } from "./problems.js";
import { onSessionChange } from "./session.js";

const banner = /** @type {HTMLElement} */ (document.querySelector("#connection"));

const socket = kifu.socket({
  onConnection(connected) {
    banner.hidden = connected;
  },
});

/**
 * @template Data
 * @param {import("../kifu/types.js").Subscription<Data>} subscription
 */
export function subscribe(subscription) {
  socket.subscribe({
    ...subscription,
    refused(refusal) {
      refusal.message = problemText(refusal);
      if (refusal.code === "RELOAD_REQUIRED") dispatchEvent(new Event("kifu:reload"));
      else subscription.refused(refusal);
    },
  });
}

onSessionChange(() => socket.reconnect());
addEventListener("online", () => banner.hidden || socket.reconnect());
