// Takes the seat that the address names, starts simcord's page, and adds the way to other seats.

import { typeAsInDiscord } from "/demo/typing.js";

const POLL_MS = 700;
const MESSAGE_LINK = /^https:\/\/discord\.com\/channels\/\d+\/(\d+)\/(\d+)$/;
const STOPPED = "The demo has stopped. Start it again with: demesne demo --browser";
const NO_KEY = "Open the whole address that the demo printed, with the part after the #.";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

async function ask(method, path, query) {
  const headers = { "X-Simcord-Capability": location.hash.slice(1) };
  const answer = await fetch(`${path}?${new URLSearchParams(query)}`, { method, headers });
  if (!answer.ok) throw new Error(answer.status === 401 ? NO_KEY : STOPPED);
  return answer.json();
}

function address(query) {
  return `/?${new URLSearchParams(query)}${location.hash}`;
}

function link(query, current, ...children) {
  return element("a", { href: address(query), ariaCurrent: current ? "page" : null }, ...children);
}

function showChoices(seat, choices) {
  people.replaceChildren(...choices.people.map((name) => link({ as: name }, name === seat.person, name)));
  channels.replaceChildren(
    ...choices.channels.map(({ id, name, waiting }) => {
      const badge = element("span", { className: "waiting", title: "Waiting for an answer" }, waiting);
      return link({ as: seat.person, in: id }, id === seat.channel, name, waiting ? badge : "");
    }),
  );
}

function showGuide(sections) {
  for (const [heading, lines] of Object.entries(sections)) {
    const items = lines.map((line) => element("li", {}, line));
    guide.append(element("h2", {}, heading), element("ul", {}, ...items));
  }
  // On a phone it would leave no room for the channel.
  guide.open = matchMedia("(min-width: 761px)").matches;
}

function halt(...explanation) {
  const notice = element("p", { id: "halted", role: "alert" }, ...explanation);
  document.getElementById("preview-shell").hidden = bar.hidden = true;
  document.body.append(notice);
}

// simcord stays where it was scrolled to, which can leave a reply out of sight.
function followReplies(app, timeline) {
  let linked = new URLSearchParams(location.search).get("at");
  let newest = 0n;
  new MutationObserver(() => {
    if (app.ariaBusy === "true") return;
    const last = BigInt(window.simcordPreview.projectedMessageIds.at(-1) ?? 0);
    if (last <= newest) return;
    const target = linked && timeline.querySelector(`[data-message-id="${CSS.escape(linked)}"]`);
    if (target) target.scrollIntoView();
    else timeline.scrollTo(0, timeline.scrollHeight);
    // Told only at the next frame, simcord would first put the old position back.
    timeline.dispatchEvent(new Event("scroll"));
    [newest, linked] = [last, null];
  }).observe(app, { attributeFilter: ["aria-busy"] });
}

// A link to a message would lead to Discord itself, which knows nothing of this server.
function keepLinksHere(seat, timeline) {
  timeline.addEventListener("click", (event) => {
    const [, channel, message] = event.target.closest("a")?.href.match(MESSAGE_LINK) ?? [];
    if (!channel) return;
    event.preventDefault();
    location.assign(address({ as: seat.person, in: channel, at: message }));
  });
}

async function watch(seat, app) {
  let shown = "";
  let started = false;
  // A page can start and be dropped between two polls.
  const noteStart = () => (started ||= window.simcordPreview?.authorized);
  new MutationObserver(noteStart).observe(app, { attributeFilter: ["aria-busy"] });
  for (;;) {
    const choices = await ask("GET", "/demo/choices", { as: seat.person });
    if (choices.moves !== seat.moves) {
      const back = element("button", { onclick: () => location.reload() }, "Play here instead");
      return halt("The demo is open in another tab.", back);
    }
    if (shown !== JSON.stringify(choices)) showChoices(seat, choices);
    shown = JSON.stringify(choices);
    // simcord drops a page that has slept for ten minutes, or whose channel is closed to it.
    if (noteStart() && !window.simcordPreview.authorized) return location.reload();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

const people = element("nav", { id: "people", ariaLabel: "Play as" });
const channels = element("nav", { id: "channels", ariaLabel: "Channels" });
const guide = element("details", { id: "guide" }, element("summary", {}, "Guide"));
const bar = element(
  "aside",
  { id: "visit" },
  element("h1", {}, "Demesne"),
  element("div", {}, element("h2", {}, "Play as"), people),
  element("div", {}, element("h2", {}, "Channels"), channels),
  guide,
);
document.title = "Demesne demo";
document.body.prepend(bar);
// Going back would otherwise revive a page whose seat has been given up.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.reload());

try {
  const query = new URLSearchParams(location.search);
  query.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  const seat = await ask("POST", "/demo/seat", query);
  showGuide(seat.guide);
  typeAsInDiscord(document.getElementById("channel-composer"), seat.members);
  const timeline = document.getElementById("channel-timeline");
  const app = document.getElementById("preview-app");
  followReplies(app, timeline);
  keepLinksHere(seat, timeline);
  await Promise.all([watch(seat, app), import("/app.js")]);
} catch (error) {
  halt(error.message === NO_KEY ? NO_KEY : STOPPED);
}
