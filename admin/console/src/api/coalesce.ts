/** Runs `task` at once, but never twice at a time. Calls made meanwhile become one more run after a rest. */
export function coalesce(task: () => Promise<void>, restMs: number) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
        await new Promise((wake) => setTimeout(wake, restMs));
      }
    } finally {
      running = false;
    }
  };
}
