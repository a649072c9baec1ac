// The words of the open card and its editor, in English and Chinese.

export const EDITOR_WORDS = {};
