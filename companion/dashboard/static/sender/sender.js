// The phone's camera page: send the newest frame, one at a time, and show the computer's advice on the view.

const LONGEST_PX = 1920;
const FRAME_MS = 60;
const ADVICE_MS = 700;
const FROZEN_MS = 4000;
const PATIENCE_MS = 5000;
const BACK_CAMERA = { facingMode: "environment", width: 1920, height: 1080, frameRate: 15 };

const [video, advice, awake, start, stop] = ["video", "#advice", "#awake", "#start", "#stop"].map((name) =>
  document.querySelector(name),
);
const words = JSON.parse(advice.dataset.words);
const canvas = document.createElement("canvas");
// The computer takes frames from one phone at a time, and this tells it that a reloaded page is the same phone.
const sender = (sessionStorage.sender ??= Math.random().toString(36).slice(2));
const state = { on: true, chosen: true, wanted: false, fresh: false, frameAt: 0, frames: 0, refusal: null, wakeLock: null };

const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const isFilming = () => state.on && !document.hidden && video.srcObject?.active && performance.now() - state.frameAt < FROZEN_MS;

function show(mood, ...lines) {
  document.body.dataset.mood = mood;
  if (advice.textContent === lines.join("")) return;
  advice.replaceChildren(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
}

function switchOff(why) {
  state.on = state.wanted = false;
  releaseCamera();
  state.wakeLock?.release();
  show(why === "stopped" ? "plain" : "bad", words[why]);
  start.hidden = why === "gone";
  stop.hidden = awake.hidden = true;
}

function switchOn() {
  state.on = start.hidden = true;
  stop.hidden = false;
}

function releaseCamera() {
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
  video.srcObject = null;
  state.frameAt = -Infinity;
}

async function openCamera() {
  releaseCamera();
  if (!navigator.mediaDevices) return switchOff("unable");
  if (document.body.dataset.mood !== "ask") show("plain", words.asking);
  try {
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: BACK_CAMERA });
    if (!state.on) return releaseCamera();
    state.frameAt = performance.now();
    video.play().catch(() => {}); // a picture that does not start counts as frozen
  } catch (error) {
    if (error.name === "NotAllowedError" && !document.hidden) switchOff("refused");
    else show("ask", words.busy);
  }
}

// Not requestVideoFrameCallback: WebKit calls that only for frames that it paints. Firefox counts no frames at all.
function noteFrame() {
  const frames = video.getVideoPlaybackQuality?.().totalVideoFrames || video.currentTime;
  // During a call the track is muted, and its frames are black.
  if (frames !== state.frames && video.videoWidth && video.srcObject?.getVideoTracks()[0].muted === false) {
    Object.assign(state, { frames, fresh: true, frameAt: performance.now() });
  }
}

// The lock is lost whenever the page is hidden, and Safari grants the first one only after a tap.
async function stayAwake() {
  if (!isFilming() || state.wakeLock?.released === false) return;
  state.wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  awake.hidden = Boolean(state.wakeLock);
}

async function call(what, options) {
  const address = `${location.pathname}/${what}?sender=${sender}&language=${document.documentElement.lang}`;
  // Not AbortSignal.timeout, which a spare iPhone may be too old for.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const reply = await fetch(address, { ...options, signal: patience.signal });
  if (reply.status === 403) switchOff("gone");
  return reply;
}

// Not toBlob: Chrome on Android lets that wait up to four seconds for an idle moment.
function newestFrame() {
  const scale = Math.min(1, LONGEST_PX / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  const text = atob(canvas.toDataURL("image/jpeg", 0.8).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return bytes;
}

async function sendFrame() {
  if (!(state.wanted && state.fresh && isFilming())) return pause(state.wanted ? 5 : 100);
  state.fresh = false;
  const soonest = pause(FRAME_MS);
  const reply = await call("frame", { method: "POST", body: newestFrame(), headers: { "content-type": "image/jpeg" } });
  state.refusal = [400, 413].includes(reply.status) ? await reply.json() : null;
  await (reply.ok ? soonest : pause(ADVICE_MS));
}

async function hearAdvice() {
  // A lock, a call or another app ends or freezes the camera, and not every browser says so.
  if (state.on && state.chosen && !document.hidden && !isFilming()) await openCamera();
  if (isFilming() || (state.on && !state.chosen)) {
    stayAwake();
    const heard = await call("advice").then((reply) => reply.json()).catch(() => null);
    state.wanted = Boolean(heard?.send);
    state.chosen = heard?.film ?? state.chosen;
    if (!state.chosen) releaseCamera();
    const { mood, lines } = heard ? (heard.send && state.refusal) || heard : { mood: "bad", lines: [words.offline] };
    if (state.on) show(mood, ...lines);
  }
  await pause(ADVICE_MS);
}

async function repeat(step) {
  for (;;) await step().catch(() => pause(ADVICE_MS));
}

start.addEventListener("click", switchOn);
stop.addEventListener("click", () => switchOff("stopped"));
document.addEventListener("click", stayAwake);
// After a lock the old track often wakes by itself, and asking for a new one may need a tap on "Allow".
document.addEventListener("visibilitychange", () => (state.frameAt = performance.now()));
addEventListener("pagehide", releaseCamera);
releaseCamera();
setInterval(noteFrame, 15);
repeat(hearAdvice);
repeat(sendFrame);
