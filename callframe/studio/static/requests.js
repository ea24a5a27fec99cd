import { csrf, renewLogin } from "./relogin.js";

/** Posts a file, a form or else JSON. Fails with the server's message. A lapsed login is renewed on the way. */
export async function send(address, content = {}) {
  const body = content instanceof Blob || content instanceof FormData ? content : JSON.stringify(content);
  const ask = () => fetch(address, { method: "POST", body, headers: { "X-CSRF-Token": csrf.content } });
  let response = await ask();
  if (response.headers.has("X-Renew-Login")) response = await renewLogin().then(ask);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** As `send`, and gives the JSON answer. */
export const post = async (address, content) => (await send(address, content)).json();
