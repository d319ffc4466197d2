// Opens and closes the dialogs, and fills the small ones.

import { all, element, field, onSubmit, write } from "./dom.js";
import { address, call, request, token } from "./link.js";
import { page, order, watch } from "./state.js";

/** @param {string} name */
export function dialog(name) {
  return /** @type {HTMLDialogElement} */ (element(`${name}-dialog`));
}

/** @type {Record<string, () => unknown>} What each needs doing as it opens. */
export const preparations = { invite: prepareInvitation };

/** @param {string} name */
export function open(name) {
  preparations[name]?.();
  if (!dialog(name).open) dialog(name).showModal();
}

export function askForToken() {
  const source = "Run “cess invite” on the board and open the link that it prints, or type that link's token here.";
  write("token-note", token ? `The token in this address is not the board's. ${source}` : source);
  open("token");
}

/** Someone who came from another device has the best address for the next. */
async function prepareInvitation() {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const link = isLocal ? (await (await request("invitation")).reply?.json())?.link : location.href;
  const advice = "Only this computer can open the page. For a phone, set web.listen in the board's settings.";
  write("invite-link", link ?? advice);
  Object.assign(element("invite-code"), { hidden: !link }, link && { src: address("qr", { link }) });
}

/** @type {Record<string, string> | undefined} */
let shownSettings;

function showSettings() {
  const { settings } = page.picture?.dialogue ?? {};
  if (!settings || JSON.stringify(settings) === JSON.stringify(shownSettings)) return;
  shownSettings = settings;
  for (const list of all("[data-setting]")) Object.assign(list, { value: settings[list.dataset["setting"] ?? ""] });
  write("delivery", `${settings["speech_rate"]} words a minute, volume ${settings["volume"]}%`);
}

for (const button of all("[data-dialog]")) button.addEventListener("click", () => open(button.dataset["dialog"] ?? ""));
for (const button of all("[data-close]")) button.addEventListener("click", () => button.closest("dialog")?.close());
for (const list of all("[data-setting]")) {
  list.onchange = () => {
    void order(list.querySelector(":checked")?.getAttribute("data-code") ?? "");
  };
}
onSubmit(
  "token-form",
  () => (location.search = String(new URLSearchParams({ token: field("token-form", "token").value.trim() }))),
);
onSubmit("challenge-form", async () => {
  dialog("lichess").close();
  write("trouble", await call("challenge", { user: field("challenge-form", "user").value }));
});
watch(showSettings);
