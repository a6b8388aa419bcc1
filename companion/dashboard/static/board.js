// The component: show the page's HTML, and send taps back. The .js files here are joined into one module.

const board = (window.dosBoard ??= { load: Math.random().toString(36).slice(2), count: 0, waiting: [] });
const GIVE_UP_MS = 30000;
const REPEAT_MS = 1500;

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
  board.waiting = board.waiting.filter((tap) => tap.number > answered && Date.now() - tap.at < GIVE_UP_MS);
  board.heardAt = Date.now();
  showBusy();
  if (board.waiting.length && Date.now() - board.sentAt > REPEAT_MS) board.send();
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
  root.addEventListener("pointerdown", wakeSound);
  root.addEventListener("keydown", wakeSound);
  listenToKeys(root);
  setInterval(() => checkConnection(root), 2000);
  return root;
}

function sendTap(name, value) {
  board.waiting = [...board.waiting, { load: board.load, number: ++board.count, at: Date.now(), name, value }];
  showBusy();
  board.send();
}

async function sendFile(input) {
  const [file] = input.files;
  const video = input.accept.startsWith("video") ? "&video" : "";
  board.uploading = true;
  showBusy();
  let value = { error: `${file.name}: ${board.words["not-sent"]}` };
  try {
    const reply = await fetch(`/dos/upload?name=${encodeURIComponent(file.name)}${video}`, { method: "POST", body: file });
    if (reply.ok) value = { ticket: await reply.text() };
    else if (reply.status === 400) value = { error: await reply.text() };
  } catch {
    // The message above says it.
  }
  board.uploading = false;
  input.value = "";
  sendTap(input.dataset.file, value);
}

function showBusy() {
  board.root.setAttribute("aria-busy", Boolean(board.waiting.length || board.uploading));
}

// Streamlit reconnects by itself. Until it has, a tap would go nowhere, so the page says so.
async function checkConnection(root) {
  const reply = await fetch("/_stcore/health", { signal: AbortSignal.timeout(8000) }).catch(() => null);
  if (reply?.status === 403) location.reload();
  root.toggleAttribute("data-offline", !reply?.ok);
}
