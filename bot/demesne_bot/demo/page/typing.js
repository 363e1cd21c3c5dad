// Mends simcord's message box where a person who knows Discord would be caught out.

const WAIT_MS = 30;

export function typeAsInDiscord(form, members) {
  sendOnEnter(form);
  suggestAtOnce(form);
  runWholeLines(form, members);
  returnToThePresent(form);
}

// As in Discord, Enter sends a whole command. simcord would add its first optional option.
function sendOnEnter(form) {
  let choosing = false;
  const onKey = (event) => {
    if (event.key === "Enter" && !choosing && event.target.matches(".command-chip")) {
      event.preventDefault();
      event.stopPropagation();
      form.requestSubmit();
    }
    choosing = event.key === "ArrowDown" || event.key === "ArrowUp";
  };
  form.addEventListener("keydown", onKey, { capture: true });
}

function write(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// simcord asks the bot for suggestions only after a keystroke.
function suggestAtOnce(form) {
  // Each answer redraws the field and focuses it again, which must not ask again.
  let asked = null;
  form.addEventListener("focusin", ({ target }) => {
    const isNew = target.dataset.controlKey !== asked;
    asked = target.dataset.controlKey;
    if (isNew && target.role === "combobox" && !target.value) write(target, "");
  });
}

// simcord would post "/letter to:Brannock text:…" as chat. This fills in its picker instead.
function runWholeLines(form, members) {
  const box = form.querySelector("textarea");
  const fault = Object.assign(document.createElement("p"), { id: "not-sent", role: "alert" });
  form.prepend(fault);
  form.addEventListener("input", () => (fault.textContent = ""));
  let busy = false;
  const onSubmit = async (event) => {
    const line = box.value.trim();
    if (!box.isConnected || !line.startsWith("/")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (busy) return;
    busy = true;
    try {
      const { command, values } = parse(line, await commands());
      await pick(form, box, command);
      for (const [option, text] of values) fill(form, option, valueOf(option, text, members));
      await idle();
      form.requestSubmit();
    } catch (error) {
      fault.textContent = `Not sent. ${error.message}`;
    } finally {
      busy = false;
    }
  };
  form.addEventListener("submit", onSubmit, { capture: true });
}

// After a link to an old message, the end of the channel, where a reply goes, is not on the page.
function returnToThePresent(form) {
  new MutationObserver(async () => {
    if (window.simcordPreview?.commandPicker.state !== "pending") return;
    await idle();
    const isBehind = !document.getElementById("history-newer").hidden;
    if (isBehind) document.getElementById("new-messages").click();
  }).observe(form, { childList: true, subtree: true });
}

async function commands() {
  const headers = {
    "X-Simcord-Capability": location.hash.slice(1),
    "X-Simcord-Context": window.simcordPreview.contextId,
  };
  return (await (await fetch("/api/commands", { headers })).json()).entries;
}

function parse(line, entries) {
  const named = ({ invocation }) => new RegExp(`^/${invocation.replace(" ", "\\s+")}(\\s|$)`, "i");
  const command = entries.find((entry) => named(entry).test(line));
  if (!command) throw new Error("There is no such command here. Type / to see them all.");
  const values = new Map();
  let current = command.options[0];
  for (const word of line.replace(named(command), "").match(/\s*\S+/g) ?? []) {
    const [label, name] = word.match(/^\s*([\w-]+):/) ?? [];
    const option = command.options.find((each) => each.name === name?.toLowerCase());
    if (option && !values.has(option)) {
      current = option;
      values.set(option, word.slice(label.length));
    } else if (current && (values.size || !name)) {
      values.set(current, (values.get(current) ?? "") + word);
    } else {
      const options = command.options.map((each) => `${each.name}:`).join(" ");
      throw new Error(`/${command.invocation} takes ${options || "no options"}`);
    }
  }
  return { command, values };
}

function valueOf(option, typed, members) {
  const text = typed.trim().replace(/\s*\n\s*/g, " ");
  if (option.type === "user") return members[text.replace(/^@/, "").toLowerCase()] ?? text;
  const choice = option.choices?.find(({ name }) => name.toLowerCase() === text.toLowerCase());
  return String(choice?.value ?? text);
}

async function pick(form, box, command) {
  write(box, `/${command.invocation}`);
  await idle();
  form.querySelector(`[data-entry-key="${CSS.escape(command.key)}"]`).click();
}

function fill(form, option, text) {
  const field = () => form.querySelector(`input[data-option="${option.name}"]`);
  if (!field()) {
    form.querySelector(".command-ghost").click();
    form.querySelector(`.command-suggestion[data-value="${option.name}"]`).click();
  }
  if (option.type === "attachment") throw new Error("Choose the file, and then press Send.");
  write(field(), text);
}

// simcord drops a command that is sent while it waits for anything else.
async function idle() {
  while (!window.simcordPreview.ready || window.simcordPreview.awaitingRevision !== null) {
    await new Promise((resolve) => setTimeout(resolve, WAIT_MS));
  }
}
