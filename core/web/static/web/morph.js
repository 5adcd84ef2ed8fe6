// Makes one element look like another while touching as little as it can, so that the focus,
// a half-made choice and an opened panel all survive an update.

const sameKind = (a, b) => a.nodeName === b.nodeName && keyOf(a) === keyOf(b);
const keyOf = (node) => node.getAttribute?.("id") ?? null;

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  copyAttributes(old, fresh);
  copyChildren(old, fresh);
}

function copyAttributes(old, fresh) {
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  names.delete("open");
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
}

// Moving a node would take the focus from it, so those that stay are never moved.
function copyChildren(old, fresh) {
  const wanted = withoutBlanks(fresh);
  const spaced = new Set(wanted.filter((node) => node.previousSibling?.nodeValue?.trim() === ""));
  const present = withoutBlanks(old);
  const keys = new Set(wanted.map(keyOf));
  let next = 0;
  for (const child of wanted) {
    while (present[next] && keyOf(present[next]) && !keys.has(keyOf(present[next]))) {
      present[next++].remove();
    }
    const found = findMatch(present, next, child);
    if (found < 0) {
      old.insertBefore(child, present[next] ?? null);
      if (spaced.has(child)) child.before(" ");
      continue;
    }
    while (next < found) present[next++].remove();
    morph(present[next++], child);
  }
  present.slice(next).forEach((node) => node.remove());
}

// The notices are no part of what they stand in, so they are left alone too.
function withoutBlanks(parent) {
  return [...parent.childNodes].filter((node) => node.nodeValue?.trim() !== "" && keyOf(node) !== "notices");
}

// Only a node with an id is looked for further on; any other matches in place or is new.
function findMatch(present, from, child) {
  if (keyOf(child)) return present.findIndex((node, at) => at >= from && sameKind(node, child));
  return present[from] && sameKind(present[from], child) ? from : -1;
}
