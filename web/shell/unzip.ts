// A module of its own, so that only this one function is bundled, and only fetched when a zip is opened.
export { unzipSync } from "fflate";
