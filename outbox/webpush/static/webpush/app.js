// Installs the service worker, and turns this browser's pushes on and off. `data-push` on <html>
// says how they stand, and the stylesheet shows the elements whose `data-if-push` names that.

import { say } from "../web/notices.js";

const { worker, route } = document.querySelector("script[data-worker]").dataset;
const DECLINED = "push-declined-at";
const ASK_AGAIN_AFTER = 30 * 86_400_000;
const root = document.documentElement;

class Refusal extends Error {}

async function ask(options) {
  const response = await fetch(route, { signal: AbortSignal.timeout(20_000), ...options });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.detail);
  return answer;
}

function tell(state, fields) {
  const headers = { "X-CSRFToken": state.csrf_token };
  return ask({ method: "POST", headers, body: new URLSearchParams(fields) });
}

function store(state, subscription) {
  const { endpoint, keys } = subscription.toJSON();
  return tell(state, { endpoint, ...keys });
}

// One tab must not drop the subscription that another is about to store.
async function withSubscription(job) {
  const registration = await navigator.serviceWorker.ready;
  const run = async () => job(registration, await registration.pushManager.getSubscription());
  return navigator.locks.request("push", run);
}

function hasDeclined() {
  try {
    return Date.now() - localStorage.getItem(DECLINED) < ASK_AGAIN_AFTER;
  } catch {
    return false;
  }
}

function decline() {
  root.toggleAttribute("data-push-declined", true);
  try {
    localStorage.setItem(DECLINED, Date.now());
  } catch {}
}

function showOff() {
  root.dataset.push = Notification.permission === "denied" ? "blocked" : "off";
}

async function tidy(registration, badge, isOld) {
  for (const shown of await registration.getNotifications()) if (isOld(shown)) shown.close();
  await navigator.setAppBadge?.(badge).catch(() => {});
}

// This also discards what the push service still holds, so the next account here sees none of it.
async function forget(registration, subscription) {
  await subscription?.unsubscribe();
  await tidy(registration, 0, () => true);
  showOff();
}

async function check(registration, subscription) {
  if (!subscription) return showOff();
  const state = await ask();
  if (!state.browser_key) return forget(registration, subscription);
  // A browser may renew its subscription by itself.
  if (state.browser_key !== subscription.toJSON().keys.p256dh.replace(/=+$/, "")) await store(state, subscription);
  root.dataset.push = "on";
  await tidy(registration, state.badge, (shown) => !document.hidden && shown.data?.url === location.pathname);
}

async function turnOn() {
  // Before any other wait: browsers ask only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return showOff();
  await withSubscription(async (registration, old) => {
    const state = await ask();
    await old?.unsubscribe();
    const options = { userVisibleOnly: true, applicationServerKey: state.server_key };
    await store(state, await registration.pushManager.subscribe(options));
    root.dataset.push = "on";
  });
}

function turnOff() {
  return withSubscription(async (registration, subscription) => {
    await tell(await ask(), { do: "off" });
    decline();
    await forget(registration, subscription);
  });
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-push-do]");
  if (!button) return;
  if (button.dataset.pushDo === "decline") return decline();
  const words = button.closest("[data-push-failed]").dataset;
  const before = root.dataset.push;
  button.disabled = true;
  try {
    await (button.dataset.pushDo === "on" ? turnOn() : turnOff());
    const isDone = root.dataset.push === button.dataset.pushDo && root.dataset.push !== before;
    // The settings page gains or loses its switches.
    if (isDone) words.pushDone ? say(words.pushDone, "success") : location.reload();
  } catch (error) {
    say(error instanceof Refusal ? error.message : words.pushFailed, "error");
  } finally {
    button.disabled = false;
  }
});

root.toggleAttribute("data-push-declined", hasDeclined());
// Safari on an iPhone or iPad pushes only to a site on the Home Screen.
const canInstall = navigator.standalone === false && navigator.maxTouchPoints > 0 && isSecureContext;
const canPush = "PushManager" in window && "Notification" in window && "locks" in navigator;
if (!canPush) root.dataset.push = canInstall ? "install" : "unable";
navigator.serviceWorker?.register(worker).then(() => {
  // For the worker, which shows its offline page in this language.
  caches.open("language").then((cache) => cache.put("/language", new Response(root.lang))).catch(() => {});
  if (!canPush) return;
  const look = () => withSubscription(check).catch(() => {});
  // On leaving too, so that the badge does not count a move that has just been made.
  document.addEventListener("visibilitychange", look);
  look();
}, () => (root.dataset.push = "unable"));
