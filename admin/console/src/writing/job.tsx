import { useEffect, useState } from "preact/hooks";

import { api, background, byId, call, hasStatus } from "../api/client";
import { useResource } from "../api/resource";
import { active } from "../api/session";
import type { Job } from "../api/types";
import { t } from "../i18n/language";
import { unsentStore } from "../shell/unsent";
import { Button, Notice, Sentence } from "../ui/basics";
import { Failure } from "../ui/forms";
import { attempt } from "../ui/toasts";

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 1000;

type Slot = "copy" | "summaries" | "wording";
type Starting = Parameters<typeof call<Job>>[0];

/** The newest job of each kind, so that it is still there after leaving the screen or reloading. */
const started = unsentStore<{ slot: Slot; id: number; about: string }[]>("jobs");
const known = () => started.get("newest") ?? [];

export async function startJob(slot: Slot, about: string, pending: Starting) {
  const job = await call(pending);
  // Numbers begin again when the server restarts, and then the earlier jobs are gone.
  const earlier = known().filter(({ id }) => id < job.id);
  started.set("newest", [...earlier.filter((one) => one.slot !== slot), { slot, id: job.id, about }]);
  // Nothing shows the one it replaces, which should not keep the model busy.
  const replaced = earlier.find((one) => one.slot === slot);
  if (replaced) background.DELETE("/jobs/{id}", byId(replaced.id)).catch(() => null);
  return job;
}

/** Whether a chat model is set; undefined until the server has said. */
export const useChatModel = () =>
  useResource(async (client) => !!(await call(client.GET("/model"))).chat).data;

/** Follows the slot's job, if it was started `about` the same thing. */
export function useJob(slot: Slot, about = "") {
  const entry = known().find((one) => one.slot === slot);
  const id = entry?.about === about ? entry.id : undefined;
  const [seen, setSeen] = useState<{ id?: number; job?: Job; error?: unknown }>({});
  const [starts, setStarts] = useState(0);
  const signedIn = active.value;
  useEffect(() => {
    if (id === undefined || !signedIn) return;
    let timer: number | undefined;
    let left = false;
    const poll = async (wait: number) => {
      try {
        const job = await call(background.GET("/jobs/{id}", byId(id)));
        if (left) return;
        setSeen({ id, job });
        if (job.state !== "running") return;
      } catch (error) {
        if (left) return;
        // One that expired while nobody watched needs no word.
        if (hasStatus(error, 404)) return setSeen((before) => (before.job?.id === id ? { id, error } : {}));
        setSeen((before) => ({ ...(before.id === id && before), id, error }));
      }
      timer = setTimeout(() => void poll(Math.min(wait * 2, LONGEST_WAIT_MS)), wait);
    };
    void poll(FIRST_WAIT_MS);
    return () => {
      left = true;
      clearTimeout(timer);
    };
  }, [id, signedIn, starts]);

  async function start(pending: Starting) {
    const job = await startJob(slot, about, pending);
    setSeen({ id: job.id, job });
    setStarts((count) => count + 1);
  }
  const { job, error } = seen.id === id ? seen : { job: undefined, error: undefined };
  return { job, error, running: job?.state === "running", start };
}

export function Progress({
  work: { job, error },
  label,
}: {
  work: ReturnType<typeof useJob>;
  label: string;
}) {
  return (
    <>
      <Failure error={error} />
      {job?.state === "running" && (
        <div class="card line progress">
          <span role="status">{job.total ? `${label} ${job.done} / ${job.total}` : label}</span>
          {job.done ? (
            <progress aria-label={label} value={job.done} max={job.total} />
          ) : (
            <progress key="unknown" aria-label={label} />
          )}
          <Button onClick={() => attempt(() => call(api.DELETE("/jobs/{id}", byId(job.id))))}>
            {t("Cancel", "取消")}
          </Button>
        </div>
      )}
      {job?.state === "cancelled" && (
        <Notice tone="warn">
          {t("Cancelled. What it had done is below.", "已取消，下面是已完成的部分。")}
        </Notice>
      )}
      {job?.note && (
        <Notice tone={job.state === "failed" ? "bad" : "info"}>
          <Sentence text={job.note} />
        </Notice>
      )}
    </>
  );
}
