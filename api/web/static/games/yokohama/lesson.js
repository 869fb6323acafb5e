// How to play Yokohama.

/** @type {(gameId: string) => string} */
export const blurb = () => "";

/** @type {(gameId: string, options: any) => unknown} */
export const howToPlay = () => null;

/** @type {(scene: any) => {key: string, text: string} | null} */
export const hint = () => null;
