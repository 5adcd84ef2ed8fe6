// The notices above a page. Dismissing one needs no script: its checkbox hides it.

const SECONDS_TO_READ = 6;

const notices = document.getElementById("notices");
const offline = document.getElementById("offline");
let shownAt = Date.now();

export function showNotices(...nodes) {
  notices.replaceChildren(...nodes);
  notices.firstElementChild?.scrollIntoView({ block: "nearest" });
  shownAt = Date.now();
}

export function showProblem(paragraph) {
  const dismiss = offline.querySelector(".dismiss").cloneNode(true);
  dismiss.control.checked = false;
  paragraph.append(dismiss);
  showNotices(Object.assign(paragraph, { className: "notice error", hidden: false }));
}

export function showOffline(isOffline) {
  offline.querySelector("input").checked = false;
  offline.hidden = !isOffline;
  if (isOffline) offline.scrollIntoView({ block: "nearest" });
}

// Against bots the next turn comes at once, so a notice first gets time to be read.
export function retireNotices() {
  const old = [...notices.children];
  const wait = shownAt + SECONDS_TO_READ * 1000 - Date.now();
  setTimeout(() => old.forEach((notice) => notice.remove()), wait);
}
