// Sets up matches over REST, on the server that test_clients.py has started.
export const [URL, OTHER_URL] = process.env.KIFU_URLS.split(" ");
export const [TOKYO, LONDON, YOKOHAMA] = ["next-station-tokyo", "next-station-london", "yokohama"];

/** A POST if it has a body, and otherwise a GET. */
export async function rest(token, path, body) {
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const reply = await fetch(`${URL}/v1${path}`, { ...request, headers: token ? bearer(token) : {} });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

export const bearer = (token) => ({ authorization: `Bearer ${token}` });

export const newPlayer = async () => (await rest(null, "/players", { name: "Aki" })).token;

/** A match of two, in which some moves are made and it is the turn of `token`, in seat 0. */
export async function startMatch(token, game, moves = 0, terms = {}) {
  const rival = await newPlayer();
  const { id } = await rest(token, "/matches", { game, seats: 2, ...terms });
  await rest(rival, `/matches/${id}/join`, {});
  for (let made = 0; ; made++) {
    const match = await rest(token, `/matches/${id}`);
    const own = match.you.legalMoves;
    if (made >= moves && own.length) return { id, rival, version: match.version, move: own[0].notation };
    const mover = own.length ? token : rival;
    const { you } = await rest(mover, `/matches/${id}`);
    await rest(mover, `/matches/${id}/moves`, { move: you.legalMoves[0].notation });
  }
}
