import { micromark } from "micromark";

/** Safe to put in the page: micromark escapes raw HTML, and drops addresses such as `javascript:`. */
export function markdown(text: string): string {
  return micromark(text).replaceAll("<pre>", '<pre tabindex="0">');
}
