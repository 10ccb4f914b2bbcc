// A button often turns into another, or makes way for one: Sync into Terminate, one question into the next.
// So the second half of a double click is dropped, unless the first was on something inside `[data-repeats]`.

const BUTTONS = "button, a, summary, [role=button]";
const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 30;

export function dropSecondClicks(): void {
  /** The last click that went through, if it was on a button that is not for pressing again and again. */
  let first: MouseEvent | undefined;
  let pointer: PointerEvent | undefined;

  const isCloseAfterFirst = (event: MouseEvent): boolean =>
    first !== undefined &&
    event.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP_PIXELS;

  // The system counts a mouse's clicks by the user's own setting. Not every phone counts taps.
  const isSecond = (click: MouseEvent): boolean =>
    pointer?.pointerType === "touch" ? isCloseAfterFirst(click) : first !== undefined && click.detail > 1;

  const onClick = (click: MouseEvent): void => {
    // A key, or a script.
    if (click.detail === 0) return;
    if (isSecond(click)) {
      click.preventDefault();
      click.stopImmediatePropagation();
      return;
    }
    const button = click.target instanceof Element ? click.target.closest(BUTTONS) : null;
    first = button && !button.closest("[data-repeats]") ? click : undefined;
  };

  // A second click beside a dialog that the first has opened would close it.
  const onCancel = (event: Event): void => {
    if (first && pointer && pointer.timeStamp > first.timeStamp && isCloseAfterFirst(pointer)) event.preventDefault();
  };

  window.addEventListener("pointerdown", (event) => (pointer = event), true);
  window.addEventListener("keydown", () => (first = undefined), true);
  window.addEventListener("click", onClick, true);
  window.addEventListener("cancel", onCancel, true);
}
