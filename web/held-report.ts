// Holds a report back while the user types on.

const PAUSE_MS = 700;

/** Whatever follows these may read the files, or close the page. */
const INTERRUPTIONS = ["pointerdown", "focusout", "paste", "popstate", "visibilitychange", "pagehide"];

export class HeldReport {
  private timer: number | undefined;
  private readonly listeners = new AbortController();

  constructor(private readonly report: () => void) {
    for (const type of INTERRUPTIONS) window.addEventListener(type, () => this.release(), { capture: true, signal: this.listeners.signal });
  }

  hold(): void {
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.release(), PAUSE_MS);
  }

  release(): void {
    if (this.timer === undefined) return;
    window.clearTimeout(this.timer);
    this.timer = undefined;
    this.report();
  }

  destroy(): void {
    window.clearTimeout(this.timer);
    this.listeners.abort();
  }
}
