import { useLayoutEffect, useState } from "preact/hooks";

/** A sign of work that ends sooner than this would only flicker. */
const QUIET_MS = 250;

/** Whether a condition has now held for long enough to be worth showing. */
export function useLasting(condition: boolean, milliseconds = QUIET_MS): boolean {
  const [hasLasted, setHasLasted] = useState(false);
  useLayoutEffect(() => {
    if (!condition) return setHasLasted(false);
    const timer = setTimeout(() => setHasLasted(true), milliseconds);
    return () => clearTimeout(timer);
  }, [condition, milliseconds]);
  return condition && hasLasted;
}
