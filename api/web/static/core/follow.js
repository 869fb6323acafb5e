// Keeps a copy of something that has a `version` up to date.

import { backOff } from "./api.js";

/** `heardOf` a newer version reads it again, one read at a time. `accept` takes a command's reply. */
export function follow({ first, read, changed, refused, signal }) {
  let newest = first.version;
  let reading = false;

  const copy = {
    now: first,
    accept(next) {
      // A reply and a read can overtake each other.
      if (next.version < copy.now.version) return;
      copy.now = next;
      changed();
    },
    async heardOf(version) {
      newest = Math.max(newest, version);
      if (reading) return;
      reading = true;
      while (copy.now.version < newest && !signal.aborted) {
        try {
          copy.accept(await read());
        } catch (error) {
          if (error.code !== "UNAVAILABLE" && error.code !== "RATE_LIMITED") return refused(error);
          await new Promise((resume) => setTimeout(resume, backOff(Infinity)));
        }
      }
      reading = false;
    },
  };
  return copy;
}

/** For lists, which have no subscription. A failed refresh leaves the last one showing. */
export async function poll(refresh, signal) {
  await refresh();
  const again = () => setTimeout(async () => {
    if (signal.aborted) return;
    if (!document.hidden) await refresh().catch(() => {});
    again();
  }, 4000);
  again();
}
