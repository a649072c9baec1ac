// The words of the open card and its editor, in English and Chinese.

export const EDITOR_WORDS = {
  listInFile: [
    (items) => `The file now has: ${items.join(" · ") || "no items"}. Saving adds your changes to that.`,
    (items) => `文件中现为：${items.join(" · ") || "（空）"}。保存时会把你的改动并入其中。`,
  ],
  typingUndone: [
    (name) => `Undone: what you typed in “${name}”`,
    (name) => `已撤销：在“${name}”中输入的内容`,
  ],
};
