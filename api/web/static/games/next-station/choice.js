// Narrows the legal moves, click by click, to the one that the player means.

// What tells moves apart, in the order asked. A station that is `implied` needs no click when there is only one.
const QUESTIONS = [0, 1].flatMap((index) => [
  { prompt: index ? "Pick the second station." : "Pick a ringed station to draw to.", of: ({ tunnels }) => tunnels[index]?.end, index },
  { prompt: "Pick the station to draw from.", of: ({ tunnels }) => tunnels[index]?.start, index, implied: true },
]).concat({ prompt: "Pick the station that counts twice.", of: ({ doubled }) => doubled ?? undefined, index: 2, implied: true });

/**
 * `clicks` holds station ids, and undefined for "no tunnel". The answer is the `move` once that is settled.
 * Until then it has the `stations` to offer, the tunnels `settled` so far, and the `possible` next ones.
 */
export function narrow(moves, power, clicks) {
  let left = moves.filter(({ details }) => details.power === power);
  const unused = [...clicks];
  for (const { prompt, of, index, implied } of QUESTIONS) {
    const answers = new Set(left.map(({ details }) => of(details)));
    const first = index === 0 && !implied;
    if (!first && answers.size === 1 && (implied || answers.has(undefined))) continue;
    if (!unused.length) {
      const mayPass = answers.delete(undefined);
      const possible = left.flatMap(({ details }) => details.tunnels[index] ?? []);
      return { prompt, stations: answers, mayPass, settled: left[0]?.details.tunnels.slice(0, index) ?? [], possible };
    }
    const click = unused.shift();
    left = left.filter(({ details }) => of(details) === click);
  }
  return { move: left[0] };
}
