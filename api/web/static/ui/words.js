// Ids and figures as people read them.

/** `SPECIAL_STATIONS`, `maxRounds` and `double-draw` become "Special stations", "Max rounds" and "Double draw". */
export function words(id) {
  const text = id.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ").toLowerCase();
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const figure = (number) => String(Math.round(number * 100) / 100);

/** A name may run right to left. Isolating it keeps the sentence around it in order. */
export const isolated = (name) => `\u2068${name}\u2069`;

export const seatLetter = (seat) => String.fromCharCode(65 + seat);

/** Two bots have one name, and two people may. The log tells them apart in the same way. */
export function namesake({ seats }, seat) {
  const name = seats[seat].player?.name;
  return name && seats.some((other) => other.index !== seat && other.player?.name === name) ? ` (seat ${seat})` : "";
}

export const seatName = (match, seat) => isolated(match.seats[seat].player?.name ?? "Free seat") + namesake(match, seat);

export function duration(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [days, hours, minutes] = [whole / 86400, (whole / 3600) % 24, (whole / 60) % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  if (days) return `${days} d ${hours} h`;
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

/** In the largest unit that fits twice or exactly, rounded down: "1 day", "90 seconds", "5 minutes". */
export function timeSpan(seconds) {
  const units = [[86400, "day"], [3600, "hour"], [60, "minute"], [1, "second"]];
  const [size, unit] = units.find(([size]) => seconds % size === 0 || seconds >= 2 * size);
  return counted(Math.floor(seconds / size), unit);
}

export function clockRule({ kind, seconds, incrementSeconds }) {
  if (kind === "PER_MOVE") return `${duration(seconds)} a move`;
  return `${duration(seconds)} each${incrementSeconds ? `, plus ${incrementSeconds} s a turn` : ""}`;
}

export const moment = (iso) => new Date(iso).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export const day = (iso) => new Date(iso).toLocaleDateString([], { dateStyle: "medium" });
