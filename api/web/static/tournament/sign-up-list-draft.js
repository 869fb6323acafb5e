// A sign-up list that is not entered yet: what was sent, what the organiser has chosen, and the server's preview of both.

import { post } from "../core/api.js";
import { problemText } from "../core/problems.js";

/** @typedef {import("../kifu/types.js").Schemas["SignUpPreview"]} Preview */
/** @typedef {Preview["rows"][number]} Row */
/** @typedef {{pasted: string} | {csvBase64: string}} Source */
/** @typedef {{sheet?: string, encoding?: string, headingLine?: number, columns?: string[]}} Reading */
/** @typedef {{reading: Reading, ticks: Map<number, boolean>, names: Map<number, string>}} Choices */

// Each preview sends the whole list again, so a run of ticks shares one.
const SETTLE_MS = 250;

/** @type {(choices: Choices) => {keep: number[], leaveOut: number[], corrections: {line: number, name: string}[]}} */
const argumentsOf = ({ reading, ticks, names }) => ({
  ...reading,
  keep: [...ticks.keys()].filter((line) => ticks.get(line)),
  leaveOut: [...ticks.keys()].filter((line) => !ticks.get(line)),
  corrections: [...names].map(([line, name]) => ({ line, name })),
});

export class Draft {
  /** Why the last change, or the entering, was refused. */
  problem = "";
  /** @type {Choices} */
  #wanted = { reading: {}, ticks: new Map(), names: new Map() };
  /** The choices that `preview` answers. */
  #shown = this.#wanted;
  #timer = 0;
  #path;
  #source;
  #redraw;

  /**
   * Rejects if the list cannot be read at all.
   * @param {string} tournamentId
   * @param {Source} source
   * @param {() => void} redraw
   */
  static async open(tournamentId, source, redraw) {
    const path = `tournaments/${tournamentId}/invites`;
    return new Draft(path, source, await post(`${path}/preview`, source), redraw);
  }

  /**
   * @param {string} path
   * @param {Source} source
   * @param {Preview} preview
   * @param {() => void} redraw
   */
  constructor(path, source, preview, redraw) {
    this.#path = path;
    this.#source = source;
    this.#redraw = redraw;
    this.preview = preview;
  }

  /** False while the preview lags behind a change. */
  get isCurrent() {
    return this.#shown === this.#wanted;
  }

  /** The rows that entering would add to the tournament. */
  get entering() {
    return this.preview.rows.filter(({ outcome }) => outcome === "NEW" || outcome === "COMES_BACK");
  }

  /** @param {Row} row */
  isTicked(row) {
    return (this.isCurrent ? undefined : this.#wanted.ticks.get(row.line)) ?? row.outcome !== "LEFT_OUT";
  }

  /** @param {Row} row */
  isCorrected(row) {
    return this.#shown.names.has(row.line);
  }

  /**
   * @param {Row} row
   * @param {boolean} ticked
   */
  tick(row, ticked) {
    this.#want({ ...this.#wanted, ticks: new Map(this.#wanted.ticks).set(row.line, ticked) }, SETTLE_MS);
  }

  /**
   * @param {Row} row
   * @param {string} name
   */
  correct(row, name) {
    const { reading, ticks, names } = this.#wanted;
    this.#want({ reading, ticks: new Map(ticks).set(row.line, true), names: new Map(names).set(row.line, name) });
  }

  /**
   * Answers a question with the server's own guess. No row changes.
   * @param {Reading} guess
   */
  confirm(guess) {
    this.#want({ ...this.#wanted, reading: { ...this.#wanted.reading, ...guess } });
  }

  /**
   * Reads the list in another way. A tick that overrode a warning does not carry over to another name.
   * @param {Reading} change
   */
  reread(change) {
    const isOtherSheet = "sheet" in change;
    const reading = isOtherSheet ? change : { ...this.#wanted.reading, ...change };
    const hasSameRows = !isOtherSheet && !("headingLine" in change);
    const unticked = [...this.#wanted.ticks].filter(([, ticked]) => hasSameRows && !ticked);
    this.#want({ reading, ticks: new Map(unticked), names: hasSameRows ? this.#wanted.names : new Map() });
  }

  /** Enters the rows that the preview shows ticked, and says whether that worked. */
  async enter() {
    const unsure = this.preview.rows.filter((row) => row.unsure);
    const ticks = new Map(this.#shown.ticks);
    for (const { line } of unsure) ticks.set(line, false);
    try {
      await post(this.#path, { ...this.#source, ...argumentsOf({ ...this.#shown, ticks }) });
      return true;
    } catch (error) {
      this.problem = problemText(error);
      this.#redraw();
      return false;
    }
  }

  /**
   * @param {Choices} choices
   * @param {number} delay
   */
  #want(choices, delay = 0) {
    this.#wanted = choices;
    this.problem = "";
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#refresh(choices), delay);
    this.#redraw();
  }

  /**
   * A reply that a later change has overtaken is dropped. A refused change is taken back.
   * @param {Choices} choices
   */
  async #refresh(choices) {
    try {
      const preview = await post(`${this.#path}/preview`, { ...this.#source, ...argumentsOf(choices) });
      if (choices !== this.#wanted) return;
      this.preview = preview;
      this.#shown = choices;
    } catch (error) {
      if (choices !== this.#wanted) return;
      this.problem = problemText(error);
      this.#wanted = this.#shown;
    }
    this.#redraw();
  }
}
