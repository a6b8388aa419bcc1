// The component: show the page's HTML, and send taps back. The .js files here are joined into one module.

const board = (window.dosBoard ??= { load: Math.random().toString(36).slice(2), count: 0, idleChecks: 0, waiting: [] });
const REPEAT_MS = 1500;
const UPLOAD_TRIES = 40;
const IDLE_CHECKS = 5;

export default function ({ parentElement, data, setTriggerValue }) {
  board.send = () => {
    board.sentAt = Date.now();
    setTriggerValue("taps", board.waiting);
  };
  const root = (board.root ??= makeRoot());
  if (root.parentNode !== parentElement) parentElement.append(root);
  root.toggleAttribute("data-plain", data.plain);
  if (data.language !== board.language) {
    board.language = document.documentElement.lang = data.language;
    board.words = data.words;
    // For the style sheets, as in `content: var(--say-offline)`.
    for (const [name, words] of Object.entries(data.words)) document.body.style.setProperty(`--say-${name}`, JSON.stringify(words));
  }
  if (data.html !== board.html) {
    const fresh = document.createElement("template");
    fresh.innerHTML = board.html = data.html;
    patchKeepingFocus(root, fresh.content);
    showSoundChoices(root);
  }
  const answered = data.answered[board.load] ?? 0;
  board.waiting = board.waiting.filter((tap) => tap.number > answered);
  showBusy();
  playVideo(root);
  playCues(data.cues);
}

function makeRoot() {
  const root = document.createElement("div");
  root.id = "dos";
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-tap]");
    if (!target) return;
    const name = target.dataset.tap;
    // The second half of a double tap must not count, nor land on whatever has taken the button's place.
    const doubled = event.detail > 1 || board.waiting.some((tap) => tap.name === name);
    // Cards, though, may be tapped in as fast as anyone likes.
    const picker = target.closest("[data-repeats]");
    if (doubled && !(picker && picker === board.lastPicker)) return;
    board.lastPicker = picker;
    if (target.dataset.language) document.cookie = `dos_language=${target.dataset.language}; Max-Age=31536000; Path=/; SameSite=Lax`;
    sendTap(name);
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    sendTap(event.target.dataset.form, Object.fromEntries(new FormData(event.target)));
  });
  root.addEventListener("change", ({ target }) => {
    if (target.dataset.file && target.files.length) sendFile(target);
    if (target.dataset.sound) chooseSound(target.dataset.sound, target.checked);
  });
  root.addEventListener("click", wakeSound);
  root.addEventListener("click", readAloud);
  root.addEventListener("keydown", wakeSound);
  listenToKeys(root);
  setInterval(() => checkConnection(root), 2000);
  // A tap made while the websocket reconnects goes nowhere, and a page that has not changed is not drawn again.
  setInterval(() => board.waiting.length && Date.now() - board.sentAt > REPEAT_MS && board.send(), REPEAT_MS / 3);
  return root;
}

function sendTap(name, value) {
  board.waiting = [...board.waiting, { load: board.load, number: ++board.count, name, value }];
  showBusy();
  board.send();
}

async function sendFile(input) {
  const [[file], name] = [input.files, input.dataset.file];
  board.uploading = true;
  showBusy();
  const value = await upload(file, input.accept.startsWith("video"));
  board.uploading = false;
  input.value = "";
  sendTap(name, value ?? { error: `${file.name}: ${board.words["not-sent"]}` });
}

// A phone that comes back from its camera app may need a moment to find the Wi-Fi again.
async function upload(file, isVideo) {
  const address = `/dos/upload?name=${encodeURIComponent(file.name)}${isVideo ? "&video" : ""}`;
  for (let tries = isVideo ? 1 : UPLOAD_TRIES; tries > 0; tries--) {
    try {
      const reply = await fetch(address, { method: "POST", body: file });
      if (reply.ok) return { ticket: await reply.text() };
      return reply.status === 400 ? { error: await reply.text() } : null;
    } catch {
      await new Promise((done) => setTimeout(done, REPEAT_MS));
    }
  }
  return null;
}

function showBusy() {
  board.root.setAttribute("aria-busy", Boolean(board.waiting.length || board.uploading));
}

// Streamlit reconnects by itself, and taps wait until it has. After a long break it may rest a minute between tries.
async function checkConnection(root) {
  const reply = await fetch("/_stcore/health", { signal: AbortSignal.timeout(8000) }).catch(() => null);
  const reconnecting = document.querySelector('[data-test-connection-state]:not([data-test-connection-state="CONNECTED"])');
  board.idleChecks = reply?.ok && reconnecting ? board.idleChecks + 1 : 0;
  const hasWork = board.waiting.length || board.uploading;
  if (reply?.status === 403 || (board.idleChecks > IDLE_CHECKS && !hasWork)) location.reload();
  root.toggleAttribute("data-offline", !reply?.ok || board.idleChecks > 1);
}
