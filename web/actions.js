// What each button and form does. `page.js` lists the attributes that ask for it.

/** Calls off the command that is waiting for the best plan. @type {AbortController | undefined} */
let planning;

/**
 * @param {Record<string, any>} keys
 * @param {HTMLElement} source
 */
async function command(keys, source) {
  const { scene, revision } = page().dataset;
  const atTable = page().classList.contains("table");
  const request = new AbortController();
  /** @param {number} share */
  const onProgress = (share) => {
    planning = request;
    say(`Working out the best plan: ${Math.round(share * 100)}%. To stop, choose an action or press Esc.`, { good: true });
  };
  const url = `/api/scenes/${scene}/commands${atTable ? "?page" : ""}`;
  const reply = await send("POST", url, { ...keys, revision: Number(revision) }, { onProgress, signal: request.signal });
  planning = undefined;
  // It may have been carried out just as it was called off.
  if (request.signal.aborted) return reload().then(() => say(""));
  const answer = JSON.parse(reply.text);
  if (!succeeded(reply)) {
    if (reply.status === 409) await reload();
    const field = answerField();
    if (keys.text && field && !field.value) {
      field.value = keys.text;
      field.select();
    }
    const anyway = () => {
      if (field && field.value === keys.text) field.value = "";
      enqueue(() => command({ ...keys, anyway: true }, source));
    };
    return say(answer.error, { anyway: answer.anyway ? anyway : undefined });
  }
  const typing = source.id === "answering";
  if (!typing) panel.close();
  if (answer.page) show(answer.page);
  else await reload();
  finish(source);
  if (!typing) focusPrompt();
}

/**
 * @param {HTMLElement} source
 * @param {string} [message]
 */
function finish(source, message) {
  if (source.id !== "answering" && !source.closest("#panel")) source.closest("form")?.reset();
  say(message ?? source.dataset.done ?? "", { good: true });
}

/**
 * Acts on the answer to a post, an upload or a deletion.
 * @param {Reply} reply
 * @param {HTMLElement} source
 */
async function conclude(reply, source) {
  if (!succeeded(reply)) return say(errorOf(reply));
  const { url, message } = JSON.parse(reply.text);
  if (url) return visit(new URL(url, "http://table").pathname);
  if (source instanceof HTMLFormElement || "delete" in source.dataset) panel.close();
  await reload();
  finish(source, message);
}

/**
 * @param {string} url
 * @param {(text: string) => Promise<void> | void} use
 */
async function withText(url, use) {
  const reply = await send("GET", url);
  return succeeded(reply) ? use(reply.text) : say(errorOf(reply));
}

/**
 * @param {string} text
 * @param {string} name
 */
function save(text, name) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * An export that is too large to import again comes in parts, each a file.
 * @param {string} url
 * @param {string} name
 */
async function downloadAs(url, name) {
  const reply = await send("GET", url);
  if (succeeded(reply)) return save(reply.text, name);
  /** @type {string[] | undefined} */
  const parts = reply.status === 413 ? JSON.parse(reply.text).parts : undefined;
  if (!parts) return say(errorOf(reply));
  say(`That is more than one backup holds, so it comes as ${parts.length} files. Keep them all.`, { good: true });
  for (const [place, part] of parts.entries()) await downloadAs(part, name.replace(/(\.\w+)?$/, `-${place + 1}-of-${parts.length}$1`));
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    say("Copied.", { good: true });
  } catch {
    say("This browser will not let the page copy. Save it instead.");
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {File[]} files
 */
async function upload(input, files) {
  for (const file of files) {
    const reply = await send("POST", `${input.dataset.upload}?file=${encodeURIComponent(file.name)}`, file);
    const into = document.getElementById(input.dataset.into ?? "");
    if (into && succeeded(reply)) into.append(...parse(reply.text).body.childNodes);
    else await conclude(reply, input);
  }
}

/**
 * @param {HTMLElement} source
 * @param {(body: Record<string, any>) => Record<string, any>} withFields
 */
function submit(source, withFields) {
  const { do: keys, post, body } = source.dataset;
  const filled = withFields(JSON.parse(keys ?? body ?? "{}"));
  if (keys) enqueue(() => command(filled, source));
  else if (post) enqueue(async () => conclude(await send("POST", post, filled), source));
}

/** @param {HTMLElement} button */
function press(button) {
  const { open, download, name, copy: copied, window: second, delete: deleted, confirm: question } = button.dataset;
  if (question && !confirm(question)) return;
  if ("close" in button.dataset) panel.close();
  else if ("print" in button.dataset) print();
  else if (second) transport.openWindow(second);
  else if (open) enqueue(() => openPanel(open));
  else if (download) enqueue(() => downloadAs(download, name ?? "overboard"));
  else if (copied) enqueue(() => withText(copied, copy));
  else if (!deleted) submit(button, (body) => body);
  else enqueue(async () => conclude(await send("DELETE", deleted), button));
}
