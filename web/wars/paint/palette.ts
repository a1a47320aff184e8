const light = {
  sides: ["#1f56d6", "#cf3420"],
  /** By side and then type. */
  vehicles: [
    ...["#5f93b8", "#009bd0", "#7048e8", "#1f63f0", "#122a75"],
    ...["#b98a66", "#e88a00", "#d92c8c", "#e23b22", "#7d140e"],
  ],
  terrain: { plain: "#eef0e4", swamp: "#d3c5a2", forest: "#c6ddb8" },
  cloud: "#ffffffe0",
  rain: "#6f87a8",
  neutral: "#757c8e",
  paper: "#ffffffd9",
  selected: "#f7d21e",
  believed: "#8a2fb8",
  chosen: "#0b7d35",
  blast: "#ffa51f",
  /** Red, green, blue and opacity. */
  fog: [40, 46, 66, 96],
};

export type Palette = typeof light;

const dark: Palette = {
  sides: ["#74a4ff", "#ff8672"],
  vehicles: [
    ...["#b5d2e6", "#3fdcff", "#b199ff", "#6ba2ff", "#3570ff"],
    ...["#e6c6a8", "#ffbd3d", "#ff7ac2", "#ff8468", "#f03a2e"],
  ],
  terrain: { plain: "#232834", swamp: "#3e3828", forest: "#21392e" },
  cloud: "#ffffff12",
  rain: "#62799c",
  neutral: "#98a0b5",
  paper: "#10131bcc",
  selected: "#8f7d10",
  believed: "#dc9cff",
  chosen: "#5df08f",
  blast: "#ffc247",
  fog: [0, 0, 4, 150],
};

export const PALETTES = { light, dark };
