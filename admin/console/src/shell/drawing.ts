// Calls and the address bar take the processor from a conversation that is being drawn, so they wait for it.
const DRAWING_MS = 50;

/** Gives a function that calls it off. */
export function afterDrawing(work: () => unknown) {
  const timer = setTimeout(work, DRAWING_MS);
  return () => clearTimeout(timer);
}

/** For what must be done even if the page is closed meanwhile. */
export const drawn = () =>
  new Promise<unknown>((resolve) => {
    addEventListener("pagehide", resolve);
    afterDrawing(() => resolve(removeEventListener("pagehide", resolve)));
  });
