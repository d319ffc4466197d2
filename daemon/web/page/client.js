// The secret by which the board knows this page. That of a seat is kept in the browser, so that it outlasts its tab.

/** Starts the key of each kept secret. Its value is the tab that used it last. */
const KEPT = "seat:";

function random() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// Both outlast a reload. They are stored only in between, so a tab that is copied from this one finds neither.
const tab = sessionStorage.getItem("tab") ?? random();
let secret = sessionStorage.getItem("client") ?? random();
sessionStorage.removeItem("tab");
sessionStorage.removeItem("client");
addEventListener("pagehide", () => {
  sessionStorage.setItem("tab", tab);
  sessionStorage.setItem("client", secret);
});

/** This page's secret. It gets a new one if another tab has taken over the old one while it was away. */
export function client() {
  if ((localStorage.getItem(KEPT + secret) ?? tab) !== tab) secret = random();
  return secret;
}

/**
 * Makes a secret this page's, and keeps it for a later tab.
 * @param {string} own
 */
export function keep(own) {
  secret = own;
  localStorage.setItem(KEPT + secret, tab);
}

/** The secrets with which other tabs have held a seat. */
export function keptByOthers() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEPT));
  return keys.map((key) => key.slice(KEPT.length)).filter((other) => other !== client());
}

/** @param {string} other */
export function forget(other) {
  localStorage.removeItem(KEPT + other);
}
