import { isTemporary } from "./refusal.js";
import { backOff, delayAfter, sleep } from "./waiting.js";

/**
 * Keeps a copy of a match or a tournament up to date, for a client that hears of new versions on the socket.
 * @template {{version: number}} T
 * @param {object} source
 * @param {T} source.first
 * @param {() => Promise<T>} source.read
 * @param {() => void} source.changed
 * @param {(error: Error) => void} source.refused Called when a read fails for good.
 * @param {AbortSignal} source.signal
 */
export function keepCurrent({ first, read, changed, refused, signal }) {
  let newest = first.version;
  let reading = false;

  async function catchUp() {
    for (let failures = 0; copy.now.version < newest && !signal.aborted; ) {
      const wanted = newest;
      try {
        copy.accept(await read());
        // The node that answered is behind, and would say the same if it were asked again at once.
        if (copy.now.version < wanted) await sleep(backOff(failures++), signal);
      } catch (error) {
        if (!isTemporary(error)) throw error;
        await sleep(delayAfter(error, failures++), signal);
      }
    }
    reading = false;
  }

  const copy = {
    now: first,

    /**
     * Take a command's reply, unless a read has overtaken it.
     * @param {T} next
     */
    accept(next) {
      if (next.version < copy.now.version) return;
      copy.now = next;
      changed();
    },

    /**
     * Read until the copy has this version, one read at a time.
     * @param {number} version
     */
    heardOf(version) {
      newest = Math.max(newest, version);
      if (reading) return;
      reading = true;
      catchUp().catch((error) => signal.aborted || refused(error));
    },
  };
  return copy;
}
