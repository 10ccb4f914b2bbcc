// A button often turns into another, or makes way for one: Sync into Terminate, one question into the next.
// So the second half of a double click is dropped, unless the first was on something inside `[data-repeats]`.

const BUTTONS = "button, a, summary, [role=button]";
const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 30;

interface Press {
  time: number;
  x: number;
  y: number;
}

const pressOf = (event: MouseEvent): Press => ({ time: event.timeStamp, x: event.clientX, y: event.clientY });

export function dropSecondClicks(): void {
  /** The last click that went through, if it was on a button that is not for pressing again and again. */
  let first: Press | undefined;
  let pointer: (Press & { isTouch: boolean }) | undefined;

  const isCloseAfterFirst = (press: Press): boolean =>
    first !== undefined &&
    press.time - first.time < DOUBLE_TAP_MS &&
    Math.hypot(press.x - first.x, press.y - first.y) < DOUBLE_TAP_PIXELS;

  // The system counts a mouse's clicks by the user's own setting. Not every phone counts taps.
  const isSecond = (click: MouseEvent): boolean =>
    pointer?.isTouch ? isCloseAfterFirst(pressOf(click)) : first !== undefined && click.detail > 1;

  const onClick = (click: MouseEvent): void => {
    // A key, or a script.
    if (click.detail === 0) return;
    if (isSecond(click)) {
      click.preventDefault();
      click.stopImmediatePropagation();
      return;
    }
    const button = click.target instanceof Element ? click.target.closest(BUTTONS) : null;
    first = button && !button.closest("[data-repeats]") ? pressOf(click) : undefined;
  };

  // A second click beside a dialog that the first has opened would close it.
  const onCancel = (event: Event): void => {
    if (first && pointer && pointer.time >= first.time && isCloseAfterFirst(pointer)) event.preventDefault();
  };

  window.addEventListener(
    "pointerdown",
    (event) => (pointer = { ...pressOf(event), isTouch: event.pointerType === "touch" }),
    true,
  );
  window.addEventListener("keydown", () => (first = undefined), true);
  window.addEventListener("click", onClick, true);
  window.addEventListener("cancel", onCancel, true);
}
