// A link that leaves with its page drops the keyboard's focus. This gives it to the heading of the next page.

const heading = (): HTMLElement | null => document.querySelector("main h1");

export function focusEachNewPage(): void {
  let left: HTMLElement | null = null;
  // The next page may have to be fetched first.
  const arrival = new MutationObserver(() => {
    const found = heading();
    if (!found || found === left) return;
    arrival.disconnect();
    if (document.activeElement !== document.body) return;
    found.tabIndex = -1;
    found.focus({ preventScroll: true });
  });
  window.addEventListener("hashchange", () => {
    left = heading();
    arrival.observe(document.body, { childList: true, subtree: true });
  });
}
