// Four seats, each holding the newest view that it was sent.
export class Table {
  versions = [-1, -1, -1, -1];
  #target = Infinity;
  #wake = null;

  saw(seat, version) {
    this.versions[seat] = version;
    if (Math.min(...this.versions) >= this.#target) {
      this.#target = Infinity;
      this.#wake();
    }
  }

  // Resolves once the last seat has seen that version.
  allSee(version) {
    if (Math.min(...this.versions) >= version) return Promise.resolve();
    this.#target = version;
    return new Promise((resolve) => (this.#wake = resolve));
  }
}
