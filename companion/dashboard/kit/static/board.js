// The component: show the page's HTML, and send taps back. The .js files here are joined into one module.

const board = (window.dosBoard ??= { load: Math.random().toString(36).slice(2), count: 0, idleChecks: 0, waiting: [] });
const REPEAT_MS = 1500;
const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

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
  root.addEventListener("pointerdown", ({ pointerType }) => (board.pointer = pointerType), true);
  root.addEventListener("click", dropSecondHalf, true);
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-tap]");
    if (!target) return;
    const name = target.dataset.tap;
    // A button that has not been answered yet is not asked again. A card may be: a hand can hold it twice.
    if (board.waiting.some((tap) => tap.name === name) && !target.closest("[data-repeats]")) return;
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

// The second half of a double tap must not count, nor land on whatever has taken the first one's place.
// Cards, though, may be tapped in as fast as anyone likes, for as long as they answer the same question.
function dropSecondHalf(event) {
  if (!event.isTrusted || !event.detail) return;
  const { target, timeStamp: at, clientX: x, clientY: y } = event;
  const first = board.lastTap;
  // An iPhone does not count taps.
  const soonAndNear = first && at - first.at < DOUBLE_TAP_MS && Math.hypot(x - first.x, y - first.y) < FINGER_PX;
  const doubled = first && (board.pointer === "touch" ? soonAndNear : event.detail > 1);
  if (doubled && !target.closest("[data-repeats]")?.querySelector(`[data-tap="${first.name}"]`)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const button = target.closest("[data-tap], [type=submit]");
  board.lastTap = button && { name: button.dataset.tap, at, x, y };
}

function sendTap(name, value) {
  board.waiting = [...board.waiting, { load: board.load, number: ++board.count, name, value }];
  showBusy();
  board.send();
}

function showBusy() {
  board.root.setAttribute("aria-busy", Boolean(board.waiting.length || board.uploading));
}
