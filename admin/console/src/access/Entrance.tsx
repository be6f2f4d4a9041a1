import { Brand, LookSwitches } from "../shell/Menu";
import type { Parent } from "../ui/basics";

/** The page around whatever comes before the inbox. */
export const Entrance = ({ title, hint, children }: Parent & { title: string; hint?: string }) => (
  <main class="entrance">
    <Brand />
    <div class="card stack">
      <div>
        <h1>{title}</h1>
        {hint && <p class="hint">{hint}</p>}
      </div>
      {children}
    </div>
    <div class="row">
      <LookSwitches />
    </div>
  </main>
);
