/**
 * The tools, in the start page's order. Each is a folder whose `index.tsx` exports its page as the default, and whose
 * `shelves.ts`, if it has one, declares what it keeps in the browser. Its engine is built into `pkg`.
 */
export const TOOLS = ["diva", "armor", "wars", "director"] as const;

export type Tool = (typeof TOOLS)[number];
