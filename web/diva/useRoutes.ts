import { useMemo } from "preact/hooks";
import type { Job } from "../shell/engine.ts";
import { type JobState, useJob } from "../shell/useJob.ts";
import { engine, sideEngine } from "./engine.ts";
import type { Difference, Forecast, Stage } from "./pkg/engine.js";
import type { View } from "./shelves.ts";
import type { Request, Study } from "./study.ts";
import type { Api, Progress } from "./worker.ts";

/** A route to show, with what it is measured against. */
export interface Answer {
  request: Request;
  showing: View["showing"];
  study: Study;
  /** The best route under the same request. */
  best: Study;
  /** What the route is worth to the player, whatever hands it is for. */
  human: Forecast;
  /** For her own route, where the best one differs from it. */
  differences?: Difference[];
}

export interface Routes {
  /** The search for the best route, or once that is done, the work on the route to show. */
  job: JobState<unknown, Progress>;
  /** The answer to the present request. */
  answer?: Answer;
  /** The same, or while it is being worked out, the answer before it. */
  latest?: Answer;
  stages: JobState<Stage[], Progress>;
}

/** Finds the best route, and then works out the one to show: that route, one of its stages, or the player's `sheet`. */
export function useRoutes(request: Request, showing: View["showing"], sheet: string | undefined): Routes {
  const search = useJob(
    engine,
    useMemo((): Job<Api, Study> => (api) => api.best(request), [request]),
  );
  const best = search.value;
  const stages = useJob(
    sideEngine,
    useMemo((): Job<Api, Stage[]> | undefined => {
      if (!best || request.hands !== "human") return undefined;
      return (api) => api.stages(request, best.route);
    }, [request, best]),
  );
  const awaitsStage = typeof showing === "number" && stages.busy;
  const stage = typeof showing === "number" ? stages.value?.[showing - 1] : undefined;
  const mine = showing === "mine" ? sheet : undefined;
  const shown = useJob(
    engine,
    useMemo((): Job<Api, Answer> | undefined => {
      if (!best || awaitsStage) return undefined;
      return async (api) => {
        const route = mine === undefined ? stage?.route : await api.readSheet(request, new TextEncoder().encode(mine));
        const study = route ? await api.study(request, route) : best;
        return {
          request,
          showing: route ? showing : "best",
          study,
          best,
          human: request.hands === "human" ? study : await api.forecast({ ...request, hands: "human" }, study.route),
          differences: mine === undefined ? undefined : await api.review(request, study.route, best.route),
        };
      };
    }, [request, best, showing, awaitsStage, stage, mine]),
  );
  const job = !best ? search : awaitsStage ? stages : shown;
  const before = useMemo((): { answer?: Answer } => ({}), []);
  if (!job.busy) before.answer = shown.value;
  return { job, answer: shown.value, latest: before.answer, stages };
}
