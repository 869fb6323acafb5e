// Tells a player of their notices, on every page.

export function startNotices() {}
