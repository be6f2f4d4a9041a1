// A draft that is taller than its card can look complete when it is not.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const SLACK_PX = 8;
const PAGE = 0.85;

/** `body` goes on the box that scrolls. `readOn` is set while the draft's text runs on below it. */
export function useReading(draftId?: number) {
  const body = useRef<HTMLDivElement>(null);
  const [runsOn, setRunsOn] = useState(false);
  useLayoutEffect(() => {
    const box = body.current;
    const text = box?.querySelector(".draft-text");
    if (!box || !text) return setRunsOn(false);
    const measure = () =>
      setRunsOn(text.getBoundingClientRect().bottom > box.getBoundingClientRect().bottom + SLACK_PX);
    box.scrollTop = 0;
    box.addEventListener("scroll", measure);
    const sizes = new ResizeObserver(measure);
    for (const part of [box, ...box.children]) sizes.observe(part);
    return () => {
      box.removeEventListener("scroll", measure);
      sizes.disconnect();
    };
  }, [draftId]);
  const readOn = () => body.current?.scrollBy(0, body.current.clientHeight * PAGE);
  return { body, readOn: runsOn ? readOn : undefined };
}
