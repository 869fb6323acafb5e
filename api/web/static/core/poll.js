const POLL_MS = 4000;

/**
 * Refreshes a list, which has no subscription. A failed refresh leaves the last one showing.
 * @param {() => Promise<unknown>} refresh
 * @param {AbortSignal} signal
 */
export async function poll(refresh, signal) {
  async function again() {
    if (signal.aborted) return;
    if (!document.hidden) await refresh().catch(() => {});
    setTimeout(again, POLL_MS);
  }
  await refresh();
  setTimeout(again, POLL_MS);
}
