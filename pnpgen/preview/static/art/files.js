// Adding the reader's files to the game, and giving a card its picture.

import { change, stepName, undoStep, whichCard } from "../shared/edits.js";
import { can } from "../shared/state.js";
import { toast } from "../shared/toast.js";
import { upload } from "../shared/uploads.js";
import { word } from "../shared/words.js";

export const ENDINGS = {
  picture: ".svg,.png,.jpg,.jpeg,.webp,.gif,.tif,.tiff,.avif,.bmp,.jfif,.jpe,.pjpeg,.pjp,.apng",
  font: ".ttf,.otf,.ttc,.otc,.woff,.woff2",
  set: ".json",
};

export const endingOf = (file) => /\.[^.]*$/.exec(file.name)?.[0].toLowerCase() ?? "";

/** Returns "picture", "font" or "set", or nothing for any other kind of file. */
export const kindOf = (file) =>
  Object.keys(ENDINGS).find((kind) => ENDINGS[kind].split(",").includes(endingOf(file)));

/** Ask the browser for files with these endings. Resolves to none if that is cancelled. */
export function chooseFiles(accept, multiple) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  return new Promise((resolve) => {
    for (const name of ["change", "cancel"]) input.addEventListener(name, () => resolve([...input.files]));
    input.click();
  });
}

/**
 * Copy files into the game as one step. Each of `uses` has a `file`, its `use` and perhaps its `card`.
 * Resolves to the server's answer, which has the files' `names`, or else a `refusal` or `declined`.
 */
export async function addFiles(uses, progress) {
  // Files are sent to one game, so a lone file has to become that game first.
  if (can("own-copy") && !(await change.asGame())) return { declined: true };
  const files = uses.map(({ file }) => file);
  const sent = await upload(files, { progress });
  if (sent.refusal) return sent;
  const asked = uses.map(({ use, card }) => ({ use, card: card && whichCard(card) }));
  return change("art-files", { batch: sent.batch, uses: asked }, { quiet: true });
}

/** Say what a change has done, and offer to undo it. */
export function announce({ step, label, isPrinted }) {
  if (!label) return;
  const text = step ? stepName(label) : word("artUnchanged");
  const remark = isPrinted === false ? word("artNotPrinted") : "";
  toast(`${text}${remark}`, step && word("undo"), () => undoStep(label, step));
}

export async function setPicture(card, name) {
  announce(await change("art-picture", { ...whichCard(card), name }));
}
