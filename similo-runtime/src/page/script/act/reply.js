// What an action's job answers, as the text that `page/jobs.rs` reads.

/** @typedef {Record<string, string | number | boolean | undefined>} Reply */

/** Names and values in turn. A page's own `JSON` and `toJSON` play no part. @param {Reply} reply */
export function encodeReply(reply) {
  let text = "";
  for (const [name, value] of Object.entries(reply)) {
    if (value !== undefined) text += `${name}\x7f${/[^ -~]/.test(String(value)) ? String(value).replace(/[\x7f\p{Cs}]/gu, "") : value}\x7f`;
  }
  return text;
}
