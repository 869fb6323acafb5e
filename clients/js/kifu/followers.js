// A reader's place in a match, which outlasts each connection.

import { applyPatch } from "./patch.js";
import { Refusal, unreachable } from "./refusal.js";

/** @import { PatchOperation } from "./patch.js" */
/** @import { Match, MatchEvent } from "./types.js" */

/** Turns the messages of a patch stream into whole views. */
export class ViewFollower {
  /** @type {Match | undefined} */
  #shown;
  /** The highest version that the reader has had, from this stream or as the reply to a command. */
  #version = 0;
  #id;
  #received;

  /**
   * @param {string} id The match's.
   * @param {(match: Match) => void} received Called with every view, also one that the reader is not given.
   */
  constructor(id, received) {
    this.#id = id;
    this.#received = received;
  }

  /**
   * Note a command's reply, so that no older view follows it.
   * @param {{id?: unknown, version?: unknown}} reply
   */
  noteReply({ id, version }) {
    // The server spells the id its own way, which may not be the reader's.
    const isThisMatch = id === (this.#shown?.id ?? this.#id);
    if (isThisMatch && typeof version === "number") this.#version = Math.max(this.#version, version);
  }

  /**
   * The views that are news on one connection. Each is a copy, which the reader may keep or change.
   * @param {AsyncIterable<Match | PatchOperation[]>} messages
   */
  async *read(messages) {
    // A new stream starts from what the store has, so it can be older than this only if the store has lost events.
    const stored = this.#version;
    /** @type {Match | undefined} */
    let match;
    for await (const message of messages) {
      match = Array.isArray(message) ? patched(match, message) : message;
      this.#received(match);
      if (match.version < stored) throw lostEvents();
      if (match.version < this.#version || this.#isShown(match)) continue;
      this.#shown = match;
      this.#version = match.version;
      yield structuredClone(match);
    }
  }

  /**
   * Presence can change while the version does not.
   * @param {Match} match
   */
  #isShown(match) {
    return match.version === this.#shown?.version && JSON.stringify(match) === JSON.stringify(this.#shown);
  }
}

/** Remembers the last event, to resume behind it. */
export class EventFollower {
  #resuming = false;

  /** @param {number} after */
  constructor(after) {
    this.after = after;
  }

  /**
   * The events on one connection.
   * @param {AsyncIterable<MatchEvent>} events
   */
  async *read(events) {
    try {
      for await (const event of events) {
        this.after = event.version;
        this.#resuming = true;
        yield event;
      }
    } catch (error) {
      // Only `after` has changed since the server accepted the request, so the store lacks that event now.
      throw this.#resuming && error instanceof Refusal && error.code === "INVALID_INPUT" ? lostEvents() : error;
    }
  }
}

/**
 * A patch that does not fit counts as a broken connection, because the next one starts with the whole Match.
 * @param {Match | undefined} match
 * @param {PatchOperation[]} patch
 */
function patched(match, patch) {
  try {
    if (!match) throw new RangeError("The stream began with a patch.");
    return applyPatch(match, patch);
  } catch (cause) {
    throw unreachable(cause);
  }
}

function lostEvents() {
  const detail = "The server no longer has changes that it sent. Drop what you have of the match, and read it again.";
  return new Refusal({ code: "RELOAD_REQUIRED", detail });
}
