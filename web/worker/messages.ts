/** What a page asks of the service worker. */
export type Request =
  /** Serve this page from now on, if it is of your release. */
  | { kind: "adopt"; release: string }
  /** Take over from the running release. The reply says whether it can. */
  | { kind: "take-over" };
