// The authorization code flow with PKCE, through openid-client. The app has no secret and no registration.

import * as oauth from "openid-client";

const CLIENT_ID = "kifu example app";
const HERE = location.origin + location.pathname;

/** @typedef {{server: string, token: string}} Session */

/** @param {string} server */
function discover(server) {
  // openid-client takes plain HTTP only when told to. That is for a server on your own machine.
  const execute = server.startsWith("http:") ? [oauth.allowInsecureRequests] : [];
  return oauth.discovery(new URL(server), CLIENT_ID, undefined, oauth.None(), { algorithm: "oauth2", execute });
}

/**
 * Leaves for the server's consent page, which sends the player back here.
 * @param {string} server
 */
export async function signIn(server) {
  const config = await discover(server);
  const verifier = oauth.randomPKCECodeVerifier();
  const state = oauth.randomState();
  sessionStorage.setItem("attempt", JSON.stringify({ server: config.serverMetadata().issuer, verifier, state }));
  location.assign(
    oauth.buildAuthorizationUrl(config, {
      redirect_uri: HERE,
      scope: "play",
      state,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    }),
  );
}

/**
 * If the player has just come back with a code, this trades it for a token first.
 * @returns {Promise<Session | null>}
 */
export async function currentSession() {
  const answer = new URL(location.href);
  const attempt = JSON.parse(sessionStorage.getItem("attempt"));
  if (attempt && answer.searchParams.has("state")) {
    // A reload must not send the code again: a second use revokes the token.
    sessionStorage.removeItem("attempt");
    history.replaceState(null, "", HERE);
    const checks = { pkceCodeVerifier: attempt.verifier, expectedState: attempt.state };
    const tokens = await oauth.authorizationCodeGrant(await discover(attempt.server), answer, checks);
    sessionStorage.setItem("session", JSON.stringify({ server: attempt.server, token: tokens.access_token }));
  }
  return JSON.parse(sessionStorage.getItem("session"));
}

export const forgetSession = () => sessionStorage.removeItem("session");

/** @param {Session} session */
export async function signOut(session) {
  await oauth.tokenRevocation(await discover(session.server), session.token);
  forgetSession();
}
