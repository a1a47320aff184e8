import { ArrowRight, Eye, type LucideIcon, Music, Radar, Shield } from "lucide-preact";
import type { VNode } from "preact";
import { Install } from "./Keeping.tsx";
import { link } from "./router.ts";
import { t } from "./strings.ts";
import { TOOLS, type Tool } from "./tools.ts";

export const ICONS: Record<Tool, LucideIcon> = { diva: Music, armor: Shield, wars: Radar, director: Eye };

export function Start(): VNode {
  return (
    <div class="start">
      <h1>{t.headline}</h1>
      <p class="lead">{t.lead}</p>
      <div class="tool-cards">
        {TOOLS.map((tool) => {
          const Icon = ICONS[tool];
          return (
            <a key={tool} class="card" href={link(tool)} data-tool={tool}>
              <Icon class="emblem" size={52} />
              <div>
                <p class="game">{t[tool].game}</p>
                <h2>{t[tool].name}</h2>
                <p class="muted">{t[tool].about}</p>
              </div>
              <ArrowRight size={20} />
            </a>
          );
        })}
      </div>
      <footer class="stack small muted">
        <Install />
        <p>
          {t.footer} <a href="./licences.txt">{t.licences}</a>
        </p>
      </footer>
    </div>
  );
}
