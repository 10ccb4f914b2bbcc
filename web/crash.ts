// The messages for a panic and for a call that was cut short. They are plain DOM, as the wasm module can no longer be trusted.

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text = ""): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function showCrash(message: string): void {
  if (document.querySelector(".crash")) return;
  try {
    // Tells the next start not to read the files until they change, in case they are the cause.
    sessionStorage.setItem("wavepool.crashed", "true");
  } catch {
    // Nothing was stored either, so the next start is a clean one.
  }
  showStop("Wavepool has crashed", "That is a bug in Wavepool, not in your manifests.", message);
}

export function showMissingPart(cause: string): void {
  showStop("Part of Wavepool could not be loaded", "Reload the page once you are online.", `Cause: ${cause}.`);
}

function showStop(title: string, advice: string, details: string): void {
  if (document.querySelector(".crash")) return;
  const files = Object.assign(element("textarea"), { readOnly: true, rows: 8, value: window.wavepoolEditor?.openFiles() ?? "" });
  files.ariaLabel = "Your files";
  const reload = Object.assign(element("button", "Reload"), { className: "button primary", onclick: () => location.reload() });
  const dialog = Object.assign(element("dialog"), { className: "dialog crash" });
  dialog.ariaLabel = title;
  dialog.append(
    element("h2", title),
    element("p", `${advice} Your files are kept${files.value ? ", and are here to copy too" : ""}.`),
    ...(files.value ? [files] : []),
    element("pre", details),
    reload,
  );
  document.body.append(dialog);
  dialog.showModal();
}
