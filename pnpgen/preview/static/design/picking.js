// Choosing a picture, an icon or a font.

import { word } from "../words.js";

export const pick = async (kind) => prompt(kind === "icon" ? word("kindIcon") : word("kindImage"));

export const fileButton = () => null;
