// Cells as spreadsheets put them on the clipboard: between tabs, and in quotes if they have several lines.

const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;

/** Returns rows of texts. Quotes round a cell that needs none are the writer's own, and stay. */
export function parseCells(copied) {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const rows = [[]];
  CELL.lastIndex = 0;
  for (;;) {
    const [, quoted, plain, end] = CELL.exec(text);
    const needsQuotes = /[\t\n"]/.test(quoted ?? "");
    rows.at(-1).push(plain ?? (needsQuotes ? quoted.replaceAll('""', '"') : `"${quoted}"`));
    if (!end) return rows;
    if (end === "\n") rows.push([]);
  }
}

const written = (text) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** The line break at the end keeps a last row that is empty from being taken for one. */
export function formatCells(rows) {
  const lines = rows.map((texts) => texts.map(written).join("\t"));
  return lines.join("\n") + (lines.at(-1) ? "" : "\n");
}
