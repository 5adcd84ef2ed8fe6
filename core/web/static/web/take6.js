// Every page works without this script. It keeps #live up to date and saves page loads.

import { watchChanges } from "./changes.js";
import { morph } from "./morph.js";
import { keepNotices, placeFor, retireNotices, revealNews, say, showNotices, showOffline } from "./notices.js";
import { begin, beginLeaving, finish, isBusy, isLeaving, isSending, leaveFor } from "./sending.js";

const TIMEOUT = 20_000;
const byId = (id) => document.getElementById(id);
const live = byId("live");

// One request at a time, so that an older answer never replaces a newer one.
let pending = Promise.resolve();
const inTurn = (job) => (pending = pending.then(job, job));

async function load(url, options = {}) {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT), ...options });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { response, page };
}

const isThisPage = (response) => new URL(response.url).pathname === location.pathname;

// The step of a running game, or else whether it has ended.
const stage = () => byId("table")?.dataset.step ?? Boolean(byId("results"));

// The id of the question that the reader is answering or looking at, if any.
function questionInHand() {
  const form = live.querySelector("form.move");
  if (!form) return null;
  const { top, bottom } = form.getBoundingClientRect();
  return isBusy(form) || (top < innerHeight / 2 && bottom > innerHeight / 2) ? form.id : null;
}

// A question can fill screens. Once it has gone, the same scroll would show the foot of the page.
function returnToTheRows() {
  if (byId("turn")?.getBoundingClientRect().top < 0) byId("turn").scrollIntoView();
}

function show(page) {
  const stageBefore = stage();
  const question = questionInHand();
  const hadFocus = live.contains(document.activeElement);
  enhance(page);
  morph(live, page.getElementById("live"));
  keepNotices();
  document.title = page.title;
  if (hadFocus && !live.contains(document.activeElement)) {
    byId("prompt")?.focus({ preventScroll: true });
  }
  markPlanned();
  if (stage() !== stageBefore) {
    retireNotices();
    if (byId("results")) scrollTo(0, 0);
  }
  if (question && !byId(question)) returnToTheRows();
  revealNews();
}

let refreshWaits = false;

function refresh({ game, returned }) {
  const shown = live.dataset.game;
  if (refreshWaits || (game && shown && game !== shown)) return false;
  refreshWaits = true;
  return inTurn(async () => {
    refreshWaits = false;
    if (!live.dataset.refresh || isLeaving()) return false;
    const headers = { "Take6-Refresh": returned ? "returned" : document.visibilityState, Accept: "text/html" };
    if (!returned && live.dataset.version) headers["Take6-Version"] = live.dataset.version;
    const { response, page } = await load(live.dataset.refresh, { headers });
    if (response.status === 204 || response.status === 429 || response.status >= 500) return false;
    // The form's own answer says what comes next.
    if (isSending()) return false;
    // Signed out, or no longer at this table.
    if (!page.getElementById("live")) return location.reload();
    show(page);
    return Boolean(shown);
  }).catch(() => false);
}

async function send(form, body, place) {
  const { response, page } = await load(location.pathname, {
    method: "POST",
    body,
    headers: { "Take6-Refresh": "form", Accept: "text/html" },
  });
  if (!isThisPage(response)) return leaveFor(response.url);
  if (!page.getElementById("live")) {
    const reason = page.getElementById("problem");
    if (!reason) throw new Error(response.statusText);
    // After a sign-in in another tab, the form stays as it was filled in, and needs the new token.
    const token = page.querySelector("#send-again [name=csrfmiddlewaretoken]");
    if (token) form.elements.csrfmiddlewaretoken.value = token.value;
    return say(reason.textContent, "error", place);
  }
  // The old notices go first, so that what the page scrolls to stays where it is.
  showNotices();
  show(page);
  showNotices([...page.getElementById("notices").children], place);
  if (response.ok) form.reset();
  markPlanned();
}

function submit(event) {
  const form = event.target;
  if (form.method !== "post") return;
  if (isBusy(form)) return event.preventDefault();
  if (!form.hasAttribute("data-in-place")) return beginLeaving(form, event.submitter);
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  begin(form, event.submitter);
  const place = placeFor(form);
  inTurn(() => send(form, body, place))
    .catch(() => showOffline(place))
    .finally(() => finish(form));
}

// Asks what the form's button "estimate" would show, and copies just that.
function updateEstimate(form) {
  const shown = byId(form.dataset.updates);
  inTurn(async () => {
    const body = new URLSearchParams([...new FormData(form), ["estimate", "true"]]);
    // With the token in a header, the server does not remember this as a form that was sent.
    const headers = { "X-CSRFToken": body.get("csrfmiddlewaretoken") };
    body.delete("csrfmiddlewaretoken");
    const { page } = await load(form.action, { method: "POST", body, headers });
    shown.textContent = page.getElementById(shown.id).textContent;
  }).catch(() => (shown.textContent = "…"));
}

let turnsWaiting = 0;

// The address is asked for when its turn comes, since "next" depends on the frame before.
function turnTo(address) {
  turnsWaiting += 1;
  inTurn(async () => {
    const url = address();
    const { page } = await load(url).finally(() => (turnsWaiting -= 1));
    const wanted = byId("frame").value;
    show(page);
    history.replaceState(null, "", url);
    byId("frame").value = turnsWaiting ? wanted : byId("frame").defaultValue;
  }).catch(() => location.assign(address()));
}

const plannedCards = () => byId("plan-cards")?.value.match(/\d+/g) ?? [];

function togglePlanned(card) {
  const cards = plannedCards();
  const changed = cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card];
  byId("plan-cards").value = changed.join(", ");
  markPlanned();
}

function markPlanned() {
  for (const button of document.querySelectorAll("[data-plan]")) {
    button.ariaPressed = String(plannedCards().includes(button.dataset.plan));
  }
}

async function copyLink(button) {
  const link = byId(button.dataset.copy);
  link.select();
  await (navigator.clipboard?.writeText(link.value) ?? document.execCommand("copy"));
  button.textContent = button.dataset.copied;
}

function enhance(page) {
  page.querySelectorAll("[data-with-script]").forEach((element) => (element.hidden = false));
  page.querySelectorAll("[data-without-script]").forEach((element) => (element.hidden = true));
  for (const input of page.querySelectorAll("[data-time-zone]")) {
    input.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  }
}

document.addEventListener("submit", submit);
document.addEventListener("input", markPlanned);
document.addEventListener("change", ({ target }) => {
  if (target.id === "frame") turnTo(() => `?frame=${target.value}`);
  if (target.form?.dataset.updates) updateEstimate(target.form);
});
document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-plan], [data-copy], a[data-in-place][href]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.dataset.plan) togglePlanned(control.dataset.plan);
  else if (control.dataset.copy) copyLink(control);
  else turnTo(() => control.href);
});
document.addEventListener("keydown", (event) => {
  if (event.target.matches("input") || event.altKey || event.metaKey) return;
  document.querySelector(`[data-key="${CSS.escape(event.key)}"]`)?.click();
});

enhance(document);
markPlanned();
revealNews();
if (live?.dataset.refresh) watchChanges(refresh, () => !("unannounced" in live.dataset));
