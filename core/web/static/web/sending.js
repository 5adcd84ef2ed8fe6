// Knows which forms are under way, so that neither a second tap nor a refresh gets in their way.

// A browser does not tell when a navigation is stopped, or ends in a download, so both wear off.
const SECONDS = { busy: 10, leaving: 60 };

const busy = new Map(); // each form that is under way, with the button that sent it
let leavingUntil = 0;
let restoredAt = 0;

export const isBusy = (form) => busy.has(form);
export const isLeaving = () => Date.now() < leavingUntil;
export const isSending = () => busy.size > 0 || isLeaving();

export function begin(form, button) {
  busy.set(form, button);
  form.ariaBusy = "true";
  button?.classList.add("sending");
}

export function finish(form) {
  busy.get(form)?.classList.remove("sending");
  busy.delete(form);
  form.ariaBusy = null;
}

function expectToLeave() {
  leavingUntil = Date.now() + SECONDS.leaving * 1000;
}

// For a form that the browser sends itself.
export function beginLeaving(form, button) {
  begin(form, button);
  expectToLeave();
  setTimeout(() => finish(form), SECONDS.busy * 1000);
}

export function leaveFor(address) {
  if (isLeaving()) return;
  expectToLeave();
  location.assign(address);
}

// A quick answer redraws the page between two taps, and the second would hit whatever has come
// under the finger: "Take it back" where "Play this card" was, or the next message's "Delete".
// So does a control that hides itself: "Sign out" slides up to where a notice's cross was.
const SAME_TAP = { milliseconds: 400, pixels: 24 };
const HIDES_ITSELF = ".dismiss, [data-push-do]";
let redrawingTap = null;

function repeats({ timeStamp, x, y }, first) {
  const isNear = Math.hypot(x - first.x, y - first.y) < SAME_TAP.pixels;
  return isNear && timeStamp - first.timeStamp < SAME_TAP.milliseconds;
}

function redraws({ target }) {
  if (target.closest(HIDES_ITSELF)) return true;
  const button = target.closest("button");
  return button?.type === "submit" && button.form?.hasAttribute("data-in-place");
}

// A label hands its tap on to its checkbox, as a click and an input of their own.
const isHandedOn = ({ target }) => target.matches(".dismiss input");

addEventListener("click", (tap) => {
  if (!tap.detail || isHandedOn(tap)) return; // a key or a script has no detail
  if (redrawingTap && repeats(tap, redrawingTap)) {
    tap.preventDefault();
    return tap.stopPropagation();
  }
  redrawingTap = redraws(tap) ? tap : null;
}, { capture: true });
addEventListener("input", (input) => {
  if (!isHandedOn(input)) redrawingTap = null;
});

// Back may bring the page out of memory as it was left. What is sent from it then is meant anew,
// and one more field keeps the server from taking it for a second tap.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  [...busy.keys()].forEach(finish);
  leavingUntil = 0;
  restoredAt = Date.now();
});
document.addEventListener("formdata", ({ target, formData }) => {
  if (restoredAt && target.method === "post") formData.set("restored_at", restoredAt);
}, { capture: true });
