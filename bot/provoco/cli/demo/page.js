
// Served at the end of simcord's app.js, whose `ui`, `state`, `actions` and functions it uses.

document.title = "Provoco";

// Getting about: a menu of channels, a button back, and links that stay inside the demo.

const channelMenu = Object.assign(document.createElement("select"), { id: "channel-picker" });
const channelControl = Object.assign(document.createElement("label"), { className: "viewer-control" });
const backButton = Object.assign(document.createElement("button"), { id: "back", hidden: true });
channelControl.append("", channelMenu);
ui.viewer.parentElement.after(channelControl);
ui.channelHash.before(backButton);

const skipButton = Object.assign(document.createElement("button"), { id: "skip" });
skipButton.addEventListener("click", () => dispatch("refresh", { skip_a_day: true }));
channelControl.after(skipButton);

const goTo = (channelId) => dispatch("refresh", { go_to: channelId });
channelMenu.addEventListener("change", () => goTo(channelMenu.value));
backButton.addEventListener("click", () => goTo(channelMenu.options[0].value));

ui.timeline.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="https://discord.com/channels/"]');
  const mention = event.target.closest(".mention");
  const mentioned = [...channelMenu.options].find(
    (option) => [option.text, `#${option.text}`].includes(mention?.textContent),
  );
  if (link) {
    event.preventDefault();
    goTo(link.pathname.split("/")[3]);
  } else if (mentioned) {
    goTo(mentioned.value);
  } else if (event.target.closest(".thread-summary")) {
    // A thread has the id of the message that it grew from.
    goTo(event.target.closest("[data-message-id]").dataset.messageId);
  }
});

let listedChannels = "";

function showChannels({ channelId, demo: { channels, words } }) {
  // Rebuilding the menu would close it under the visitor's finger.
  if (listedChannels !== JSON.stringify(channels)) {
    listedChannels = JSON.stringify(channels);
    channelMenu.replaceChildren(...channels.map(({ id, name }) => new Option(name, id)));
  }
  channelMenu.value = channelId;
  channelMenu.ariaLabel = channelControl.firstChild.textContent = words.channel;
  ui.viewer.ariaLabel = ui.viewer.parentElement.firstChild.textContent = words.viewer;
  skipButton.textContent = words.skip;
  backButton.textContent = words.back;
  backButton.hidden = channelId === channels[0].id;
}

// The newest message is kept in view as its picture loads, or on a phone a tap seems to do nothing.

let newest = "";
let following = true;

function followTheNewest() {
  const message = ui.messageList.lastElementChild;
  if (!following || !message) return;
  ui.timeline.scrollTop = ui.timeline.scrollHeight;
  // If it doesn't fit, a post is read from its top, but a board or a panel is used at its foot.
  const cutOff = ui.timeline.getBoundingClientRect().top - message.getBoundingClientRect().top;
  const isPanel = state.snapshot?.messages[message.dataset.messageId]?.ephemeral;
  if (cutOff > 0 && !isPanel && !message.querySelector(".embed-card img")) ui.timeline.scrollTop -= cutOff;
}

new ResizeObserver(followTheNewest).observe(ui.messageList);
for (const name of ["wheel", "touchmove", "keydown"]) {
  ui.timeline.addEventListener(name, () => { following = false; }, { passive: true });
}
ui.timeline.addEventListener("pointerdown", (event) => {
  following &&= Boolean(ui.messageList.lastElementChild?.contains(event.target));
});

// A redrawn message is shorter until its picture is back, which would shift the page and close menus.
function holdHeights(held) {
  const messages = [...ui.messageList.children];
  const heights = messages.map((message) => (held ? `${message.offsetHeight}px` : ""));
  messages.forEach((message, index) => { message.style.minHeight = heights[index]; });
}

const becomeReady = timeline.ready;
timeline.ready = () => {
  holdHeights(false);
  becomeReady();
  followTheNewest();
};

const renderPlainly = renderSnapshot;
renderSnapshot = (snapshot, ...rest) => {
  holdHeights(true);
  renderPlainly(snapshot, ...rest);
  showChannels(snapshot);
  tellOfANewDay(snapshot);
  const last = `${snapshot.viewerId} ${snapshot.channelId} ${snapshot.timeline.at(-1)}`;
  if (last !== newest && !snapshot.history.hasAfter) following = true;
  newest = last;
  followTheNewest();
};

// A command that is typed in one go, with its option, would be sent as chat.

const hint = Object.assign(document.createElement("p"), { id: "hint", role: "alert", hidden: true });
document.getElementById("channel-composer").before(hint);

// Skipping a day may cause no post, so it says so itself.
let today = null;
function tellOfANewDay({ demo: { words } }) {
  if (today && today !== words.skipped) Object.assign(hint, { hidden: false, textContent: words.skipped });
  today = words.skipped;
}

// simcord ignores a tap while it fetches suggestions or measures the window. Let the tap wait.

const ANSWERED_BY_THE_BOT = ["click", "select", "run_command", "modal_submit", "send_message"];
const { admissionBlocked: isBusy, dispatch: dispatchAtOnce } = actions;

// It still ignores a second tap while the first is being answered.
actions.admissionBlocked = () => ANSWERED_BY_THE_BOT.includes(state.pendingAction?.kind);
actions.dispatch = (kind, ...rest) => {
  if (ANSWERED_BY_THE_BOT.includes(kind)) hint.hidden = true;
  if (kind === "send_message" && rest[0].content.trim().startsWith("/")) {
    hint.hidden = false;
    hint.textContent = state.snapshot.demo.words.command;
  } else if (ANSWERED_BY_THE_BOT.includes(kind) && isBusy()) {
    setTimeout(actions.dispatch, 20, kind, ...rest);
  } else {
    dispatchAtOnce(kind, ...rest);
    // simcord remembers what each menu was set to, and would ignore the same pick after Back.
    if (["click", "select"].includes(kind)) queueMicrotask(selections.reset);
  }
};

// The status line is for developers, unless there is a wait or a fault to explain.

new MutationObserver(() => {
  const failed = state.closed || state.transport.state === "error" || state.lastAction?.rejected;
  ui.action.classList.toggle("worth-reading", Boolean(failed || actions.admissionBlocked()));
}).observe(ui.action, { childList: true });
