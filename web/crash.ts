// The message for a panic. It is plain DOM, as the wasm module can no longer be trusted.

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
  const title = "Wavepool has crashed";
  const files = Object.assign(element("textarea"), {
    readOnly: true,
    rows: 8,
    value: window.wavepoolEditor?.openFiles() ?? "",
  });
  files.ariaLabel = "Your files";
  const reload = Object.assign(element("button", "Reload"), {
    className: "button primary",
    onclick: () => location.reload(),
  });
  const dialog = Object.assign(element("dialog"), { className: "dialog crash" });
  dialog.ariaLabel = title;
  dialog.append(
    element("h2", title),
    element(
      "p",
      `That is a bug in Wavepool, not in your manifests. Your files are kept${files.value ? ", and are here to copy too" : ""}.`,
    ),
    ...(files.value ? [files] : []),
    element("pre", message),
    reload,
  );
  document.body.append(dialog);
  dialog.showModal();
}
