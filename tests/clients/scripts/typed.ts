// A use of the library that must compile. Each line marked as an expected error must not.

import { type Code, checkRecord, type Findings, Kifu, type Match, type MatchEvent, Refusal, type Schemas } from "kifu-client";

export async function use(kifu: Kifu = new Kifu("https://example.org/games", { lang: "it" })) {
  const games: Schemas["Game"][] = await kifu.get("/v1/games");
  const match: Match = await kifu.post("/v1/matches", {
    game: games[0].id,
    seats: 2,
    options: { variant: "any" },
    deal: { firstPlayer: 0 },
    clock: { kind: "BANK", seconds: 600 },
  });
  const { id } = await kifu.get("/v1/matches/{id}", { id: match.id, at: 1 });
  await kifu.post("/v1/matches/{matchId}/join", { matchId: id }, { idempotencyKey: "one" });
  await kifu.post("/v1/tickets");

  for await (const { view, you } of kifu.watch(id, { presence: true })) {
    if (view?.type === "YokohamaView") view.tiles satisfies Schemas["YokohamaTile"][];
    // @ts-expect-error Only one kind of view has tiles.
    view?.tiles;
    // @ts-expect-error A spectator has no seat.
    you.seat;
    if (you) (await kifu.play(match, you.legalMoves[0])) satisfies Match;
  }
  for await (const event of kifu.events(id, { after: 3 })) {
    const { payload }: MatchEvent = event;
    if (payload?.type === "PlayerLeftEvent") payload.seat satisfies number;
    // @ts-expect-error No payload has this type.
    payload?.type === "NoSuchEvent";
  }
  kifu.socket({ WebSocket }).subscribe({
    query: "subscription { myTurn { id } }",
    next: (data: { myTurn: { id: string } }) => data.myTurn.id,
    refused: (refusal) => refusal.code satisfies Code,
  });

  // @ts-expect-error There is no such route.
  await kifu.get("/v1/nothing");
  // @ts-expect-error A stream is not read with get.
  await kifu.get("/v1/matches/{id}/watch", { id });
  // @ts-expect-error The id is missing.
  await kifu.get("/v1/matches/{id}");
  // @ts-expect-error The move is missing.
  await kifu.post("/v1/matches/{matchId}/moves", { matchId: id });
  // @ts-expect-error There is no such argument.
  await kifu.post("/v1/matches", { game: "yokohama", seats: 2, colour: "red" });
  // @ts-expect-error A version is a number.
  (await kifu.play(match, "pass")).version satisfies string;
}

export async function prove(id: string): Promise<Findings> {
  const kifu = new Kifu("https://example.org", { storage: localStorage, onRevealProblem: (refusal) => refusal.key });
  (await kifu.resumeFairDeals()) satisfies unknown;
  kifu.holdsEntropy(await kifu.post("/v1/matches", { game: "yokohama", seats: 2, fairDeal: true })) satisfies boolean;
  const [first] = (await kifu.check(id, { inviteCode: "code" })).checks;
  first.facts.version satisfies number | undefined;
  // @ts-expect-error There is no such verdict.
  first.verdict === "sound";
  // @ts-expect-error A Map is not like localStorage.
  new Kifu("https://example.org", { storage: new Map() });
  const record = await kifu.get("/v1/matches/{matchId}/record", { matchId: id, signed: true });
  // @ts-expect-error The keys are missing.
  await checkRecord(record, {});
  return checkRecord(record, { keys: { keys: [] }, receipts: kifu.receipts(id) });
}

export function explain(error: unknown): string | number | null {
  if (!(error instanceof Refusal)) return null;
  // @ts-expect-error There is no such code.
  if (error.code === "NO_SUCH_CODE") return null;
  return error.code === "ILLEGAL_MOVE" ? error.rule : (error.retryAfter ?? error.key + error.detail);
}
