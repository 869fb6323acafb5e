/** @param {Uint8Array} bytes */
export function base64url(bytes) {
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** 256 random bits as 43 characters. Unlike crypto.randomUUID, it also works on a page that came over plain HTTP. */
export const randomText = () => base64url(crypto.getRandomValues(new Uint8Array(32)));
