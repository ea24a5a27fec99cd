const csrf = document.querySelector("meta[name=csrf]").content;

/** Posts a file, a form or else JSON, and gives the JSON answer. Fails with the server's message. */
export async function post(address, content = {}) {
  const body = content instanceof Blob || content instanceof FormData ? content : JSON.stringify(content);
  const response = await fetch(address, { method: "POST", body, headers: { "X-CSRF-Token": csrf } });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
