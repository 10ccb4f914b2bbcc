import { micromark } from "micromark";

/** A fenced block, which is left alone, or a table: a row, a rule and more rows. */
const fenceOrTable = /^```[^]*?^```|^(\|.*\n\|[ :|-]+\n(?:\|.*\n?)*)/gm;

function table(text: string): string {
  const row = (line: string, tag: string): string => {
    const cells = line
      .trim()
      .replace(/^\||(?<!\\)\|$/g, "")
      .split(/(?<!\\)\|/);
    const inline = (cell: string): string =>
      micromark(`&#32;${cell.trim().replaceAll("\\|", "|")}`).slice("<p> ".length, -"</p>".length);
    return `<tr>${cells.map((cell) => `<${tag}>${inline(cell)}</${tag}>`).join("")}</tr>`;
  };
  const [head = "", , ...body] = text.trimEnd().split("\n");
  return `<div class="table" tabindex="0"><table><thead>${row(head, "th")}</thead><tbody>${body.map((line) => row(line, "td")).join("")}</tbody></table></div>`;
}

/** Safe to put in the page: micromark escapes raw HTML, and drops addresses such as `javascript:`. An image becomes its text. */
function markdown(text: string): string {
  let html = "";
  let done = 0;
  for (const { 1: rows, index } of text.matchAll(fenceOrTable)) {
    if (rows === undefined) continue;
    html += micromark(text.slice(done, index)) + table(rows);
    done = index + rows.length;
  }
  return (html + micromark(text.slice(done)))
    .replaceAll("<pre>", '<pre tabindex="0">')
    .replace(/(?<!<pre[^>]*>)<code>(?=[^<]{1,20}<)/g, '<code class="short">')
    .replace(/<img src="[^"]*" alt="([^"]*)"[^>]*>/g, "$1")
    .replace(/<a href="">(.*?)<\/a>/gs, "$1")
    .replace(/<a href="(?!#)/g, '<a target="_blank" rel="noopener noreferrer" href="');
}

Object.assign(window, { wavepoolMarkdown: markdown });
