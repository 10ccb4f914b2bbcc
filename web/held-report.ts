// Holds the report of an edit back, so that planning never stands between a key and its letter.

/** How long typing must rest before large files are planned. */
const PAUSE_MS = 700;

/** Whatever follows these may read the files, or close the page. */
const INTERRUPTIONS = ["pointerdown", "focusout", "paste", "popstate", "visibilitychange", "beforeunload", "pagehide"];

export class HeldReport {
  private isHeld = false;
  private timer = 0;
  private frame = 0;
  private readonly listeners = new AbortController();

  constructor(private readonly report: () => void) {
    const options = { capture: true, signal: this.listeners.signal };
    for (const type of INTERRUPTIONS) window.addEventListener(type, () => this.release(), options);
  }

  untilPainted(): void {
    if (this.isHeld && this.frame) return;
    this.cancel();
    this.isHeld = true;
    this.frame = requestAnimationFrame(() => (this.timer = window.setTimeout(() => this.release())));
  }

  untilPause(): void {
    this.cancel();
    this.isHeld = true;
    this.timer = window.setTimeout(() => this.release(), PAUSE_MS);
  }

  release(): void {
    if (!this.isHeld) return;
    this.cancel();
    this.report();
  }

  destroy(): void {
    this.cancel();
    this.listeners.abort();
  }

  private cancel(): void {
    window.clearTimeout(this.timer);
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.isHeld = false;
  }
}
