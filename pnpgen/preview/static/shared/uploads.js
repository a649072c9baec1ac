// Sending files to the preview. They wait there as a batch, which the next request names.

import { ask, post } from "./server.js";

/**
 * Send these `File`s, and resolve to `{batch}` or `{refusal}`. `progress` is told how many have been sent.
 * `route` comes before each address, for the start page, which has an upload of its own.
 */
export async function upload(files, { progress = () => {}, route = "" } = {}) {
  const begun = await ask(`${route}upload`, { files: files.map(({ name, size }) => ({ name, size })) });
  if (begun.refusal) return begun;
  for (const [index, file] of files.entries()) {
    progress(index);
    const sent = await post(`${route}upload/${begun.batch}/${index}`, file, "application/octet-stream");
    if (sent.refusal) return sent;
  }
  return begun;
}
