// Asking the server. Every answer has a `status`, which is 0 if none came.

import { csrfToken } from "../storage.js";

const ANSWER_MS = 10_000;

export const addressOf = (slug, part = "") => `/pad/${slug}/${part}`;

export async function ask(address, options) {
  try {
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout?.(ANSWER_MS) });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    return { status: response.status, ...(isJson ? await response.json() : { text: await response.text() }) };
  } catch {
    return { status: 0 };
  }
}

export const askHoldings = () => ask("/pad/device/");

/** The token is read anew each time, as signing in changes it. One that has expired is replaced. */
export async function post(address, fields) {
  const pairs = Object.entries(fields).flatMap(([name, value]) => [value ?? []].flat().map((each) => [name, each]));
  const send = () => ask(address, { method: "POST", body: new URLSearchParams(pairs), headers: { "X-CSRFToken": csrfToken() } });
  let answer = await send();
  if (answer.status === 403 && !answer.refused) {
    const { status } = await askHoldings();
    answer = status === 200 ? await send() : { status: 0 };
  }
  return answer.again ? send() : answer;
}
