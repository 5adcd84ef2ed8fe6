// The notices, above a page or beside the form that they answer. Dismissing one needs no
// script: its checkbox hides it.

const SECONDS_TO_READ = 6;

const notices = document.getElementById("notices");
const offline = document.getElementById("offline");
const main = document.getElementById("main");
let shownAt = Date.now();

// Called as a form is sent. The answer to one in a panel stays with it, or with its panel if the
// form has gone by then, since the top of the page is far from where its sender is looking.
export function placeFor(form) {
  const panel = form.closest(".aside > .panel, .talk");
  return (element) => {
    if (!panel?.isConnected) atTheTop(element);
    else if (form.isConnected) form.after(element);
    else panel.append(element);
  };
}

const atTheTop = (element) => element === main.firstElementChild || main.prepend(element);

export function showNotices(nodes = [], place = atTheTop) {
  (nodes.length ? place : atTheTop)(notices);
  notices.replaceChildren(...nodes);
  notices.firstElementChild?.scrollIntoView({ block: "nearest" });
  shownAt = Date.now();
}

export function say(text, level, place) {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${level}` });
  if (level === "error") notice.role = "alert";
  notice.append(text, offline.querySelector(".dismiss").cloneNode(true));
  showNotices([notice], place);
}

export const showOffline = (place) => say(offline.firstChild.textContent, "error", place);

// Called when a turn is redrawn. Against bots that comes at once, so a notice that has not had its
// time stays until a later one. Going by a timer, it would leave a gap or slide a button under a finger.
export function retireNotices() {
  if (Date.now() >= shownAt + SECONDS_TO_READ * 1000) showNotices();
}

// An update may have removed the panel that they stood in.
export function keepNotices() {
  if (!notices.isConnected) atTheTop(notices);
}

let newsShown = [];

// A notice within the page that is marked as news comes into view once, when it appears.
export function revealNews() {
  const news = [...document.querySelectorAll("[data-news]")];
  const fresh = news.find((notice) => !newsShown.includes(notice.textContent));
  fresh?.scrollIntoView({ block: "nearest" });
  newsShown = news.map((notice) => notice.textContent);
}
