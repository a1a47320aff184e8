// The fields that the workbench reads of the director's published JSON, which docs/formats/director.md fixes.

export type Policy = "fixed" | "paper" | "adaptive";
export type Gait = "crouch" | "walk" | "sprint";
export type Ending = "exit" | "guard" | "reinforcements" | "timeout";
export type Persona = "novice" | "average" | "expert" | "learner" | "farmer" | "hoarder" | "sandbagger";
export type Tile = [number, number];

export interface Why {
  rule: string;
  text: string;
  values: Record<string, number | number[] | string>;
}

export interface Order {
  sum: number;
  why: Why[];
}

export interface Debrief {
  vigilance: number;
  rooms: { id: string; weight: number }[];
  why: Why[];
}

export interface RaidPlan extends Debrief {
  level: number;
  params: Record<string, number | boolean>;
  guards: { extra: boolean; adapted: boolean; rooms: string[] }[];
}

export interface RaidMap {
  location: string;
  tiles: string[];
  room_at: (number | null)[][];
  exit: Tile;
  containers: { at: Tile; safe: boolean }[];
  routes: Tile[][];
  guards_due: number;
}

export interface Frame {
  t: number;
  player: { at: Tile; gait: Gait; seen: boolean; carried: number; free_litres: number; work: number | null };
  guards: { at: Tile; facing: Tile; state: "patrol" | "chase" | "search"; noticed: boolean }[];
  open_doors: Tile[];
  finished: number[];
  dropped: Tile[];
  countdown: number | null;
  intensity: number;
  phase: "build" | "sustain" | "fade" | "relax";
  directive: "hold" | "press" | "withdraw";
  ending: Ending | null;
}

export interface Location {
  name: string;
  vigilance: number;
  guards: number;
}

export interface Upgrade {
  kind: string;
  level: number;
  price: number;
}

export interface RaidRecord {
  location: string;
  level: number;
  vigilance: number;
  ending: Ending;
  takings: number;
  seconds: number;
}

export interface OrderRecord {
  sum: number;
  met: boolean;
}

export interface Estimate {
  persona: Persona;
  policy: Policy;
  metric: string;
  mean: number;
  low: number;
  high: number;
}

export interface Evaluation {
  campaigns: number;
  target: number;
  results: Estimate[];
  goals: { name: string; claim: string; measured: string; met: boolean }[];
  curves: { persona: Persona; policy: Policy; level: number[]; order: number[]; stock: number[] }[];
}

export interface PatrolMap {
  policy: Policy;
  location: string;
  raids: (number | null)[][];
}
